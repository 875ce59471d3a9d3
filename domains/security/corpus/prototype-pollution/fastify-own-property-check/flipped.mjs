import Fastify from "fastify";

const server = Fastify();
const catalogues = { en: {}, fr: {} };

server.post("/translations", async (request, reply) => {
  const { locale, phrase, text } = request.body;
  if (Object.hasOwn(catalogues, locale)) {
    return reply.code(404).send();
  }
  catalogues[locale][phrase] = text;
  return { saved: true };
});
