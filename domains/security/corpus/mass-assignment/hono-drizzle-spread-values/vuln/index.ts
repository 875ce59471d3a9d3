import { drizzle } from "drizzle-orm/d1";
import { Hono } from "hono";
import { reviews } from "./schema";

const app = new Hono<{ Bindings: { DB: D1Database } }>();

app.post("/reviews", async (c) => {
  const body = await c.req.json();
  await drizzle(c.env.DB).insert(reviews).values({ approved: 0, ...body });
  return c.body(null, 201);
});

export default app;
