import Fastify from "fastify";
import knex from "knex";

const server = Fastify();
const db = knex({ client: "pg" });

server.put<{ Body: Record<string, string> }>("/listings", async (request) => {
  const { id, ...changes } = request.body;
  await db("listings").where({ id }).update(changes);
  return { id };
});
