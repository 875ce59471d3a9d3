import { Hono } from "hono";
import { MongoClient } from "mongodb";
import { Vouchers } from "./vouchers";

const vouchers = new Vouchers(new MongoClient(process.env.MONGO_URL!).db());
const app = new Hono();

app.post("/redeem", async (c) => {
  const { code } = await c.req.json();
  return c.json({ redeemed: await vouchers.redeem(code) });
});

export default app;
