import Fastify from "fastify";
import { MongoClient } from "mongodb";

const server = Fastify();
const db = new MongoClient(process.env.MONGO_URL!).db();

server.get<{ Querystring: { above: string } }>("/stock", async (request) => {
  const above = request.query.above;
  return db.collection("stock").find({ $where: `this.count > ${above}` }).toArray();
});
