import { linkStatus } from "../../lib";

export default async function handler(req, res) {
  res.json(await Promise.all(req.body.links.map((link) => linkStatus(link))));
}
