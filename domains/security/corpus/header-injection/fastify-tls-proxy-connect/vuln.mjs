import tls from "node:tls";
import Fastify from "fastify";

const server = Fastify();

server.post("/tunnels", async (request) => {
  const label = request.body.label;
  const proxy = tls.connect(443, "proxy.example.com");
  proxy.write(["CONNECT db.example.com:5432 HTTP/1.1", `X-Label: ${label}`, "", ""].join("\r\n"));
  return { opened: true };
});
