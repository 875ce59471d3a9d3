import Fastify from "fastify";
import codec from "./codec";

const server = Fastify();

server.post<{ Body: { state: string } }>("/restore", async (request) => {
  return { step: codec.decode(request.body.state).step };
});
