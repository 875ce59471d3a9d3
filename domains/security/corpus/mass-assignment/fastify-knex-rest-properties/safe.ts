import Fastify from "fastify";
import knex from "knex";

const server = Fastify();
const db = knex({ client: "pg" });

server.put<{ Body: Record<string, string> }>("/listings", async (request) => {
  const { id, title } = request.body;
  await db("listings").where({ id }).update({ title });
  return { id };
});
