import { Hono } from "hono";
import { record } from "./audit";

const app = new Hono();

app.post("/refunds", async (c) => {
  const body = await c.req.json();
  record("refund", body.reason);
  return c.body(null, 202);
});

export default app;
