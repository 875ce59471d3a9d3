import Fastify from "fastify";
import containers from "./containers";

const server = Fastify();
server.register(containers, { prefix: "/containers" });
server.listen({ port: 3000 });
