import got from "got";

export default async function handler(req, res) {
  const replies = await Promise.all(req.body.links.map((link) => got("https://checker.example.com/", { searchParams: { link } })));
  res.json(replies.map((reply) => reply.statusCode));
}
