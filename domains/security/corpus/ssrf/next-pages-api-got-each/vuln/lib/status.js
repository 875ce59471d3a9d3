import got from "got";

export default async function status(link) {
  const reply = await got(link);
  return reply.statusCode;
}
