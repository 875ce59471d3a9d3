import Fastify from "fastify";
import nunjucks from "nunjucks";

const server = Fastify();
const templates = nunjucks.configure("views", { autoescape: true });

server.post<{ Body: { subject: string } }>("/subjects", async (request) => {
  const { subject } = request.body;
  return { subject: templates.renderString("[{{ shop }}] " + subject, { shop: "Acme", subject }) };
});
