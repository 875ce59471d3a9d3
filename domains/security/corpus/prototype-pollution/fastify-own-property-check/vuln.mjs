import Fastify from "fastify";

const server = Fastify();
const catalogues = { en: {}, fr: {} };

server.post("/translations", async (request, reply) => {
  const { locale, phrase, text } = request.body;
  catalogues[locale][phrase] = text;
  return { saved: true };
});
