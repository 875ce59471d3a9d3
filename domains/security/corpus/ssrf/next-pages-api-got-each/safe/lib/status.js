import got from "got";

export default async function status(link) {
  const reply = await got("https://checker.example.com/", { searchParams: { link } });
  return reply.statusCode;
}
