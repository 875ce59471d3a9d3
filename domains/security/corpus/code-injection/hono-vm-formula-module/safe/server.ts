import { Hono } from "hono";
import * as pricing from "./pricing.js";

const app = new Hono();

app.post("/quote", async (c) => {
  const { formula, quantity } = await c.req.json<{ formula: string; quantity: number }>();
  return c.json({ price: pricing.evaluate(formula, Number(quantity)) });
});

export default app;
