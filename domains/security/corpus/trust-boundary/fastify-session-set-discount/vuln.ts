import session from "@fastify/secure-session";
import Fastify from "fastify";

const server = Fastify();
server.register(session, { key: Buffer.from(process.env.SESSION_KEY!, "hex") });

server.post<{ Body: { discount: string } }>("/discount", async (request) => {
  request.session.set("discount", request.body.discount);
  return { saved: true };
});
