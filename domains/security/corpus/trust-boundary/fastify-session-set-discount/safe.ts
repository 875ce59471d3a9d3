import session from "@fastify/secure-session";
import Fastify from "fastify";

const server = Fastify();
server.register(session, { key: Buffer.from(process.env.SESSION_KEY!, "hex") });
const TIERS = new Map([["student", "ten-percent"]]);

server.post<{ Body: { discount: string } }>("/discount", async (request) => {
  request.session.set("discount", TIERS.get(request.body.discount) ?? "none");
  return { saved: true };
});
