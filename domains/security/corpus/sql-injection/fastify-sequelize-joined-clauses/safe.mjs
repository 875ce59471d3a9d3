import Fastify from "fastify";
import { QueryTypes, Sequelize } from "sequelize";

const server = Fastify();
const sequelize = new Sequelize(process.env.DATABASE_URL);

server.post("/invoices/search", async (request) => {
  const clauses = ["deleted_at IS NULL"];
  const replacements = { year: request.body.year };
  clauses.push("year = :year");
  if (request.body.customer) {
    clauses.push("customer = :customer");
    replacements.customer = request.body.customer;
  }
  return sequelize.query(`SELECT id FROM invoices WHERE ${clauses.join(" AND ")}`, { replacements, type: QueryTypes.SELECT });
});

await server.listen({ port: 3000 });
