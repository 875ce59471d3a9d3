import Fastify from "fastify";
import { MongoClient } from "mongodb";

const server = Fastify();
const db = new MongoClient(process.env.MONGO_URL!).db();

server.get<{ Querystring: { above: string } }>("/stock", async (request) => {
  const above = parseInt(request.query.above, 10);
  return db.collection("stock").find({ $where: `this.count > ${above}` }).toArray();
});
