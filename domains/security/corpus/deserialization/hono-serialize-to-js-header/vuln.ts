import { Hono } from "hono";
import { deserialize } from "serialize-to-js";

const app = new Hono();

app.get("/grid", (c) => {
  const view = deserialize(c.req.header("x-view") ?? "{}");
  return c.json({ columns: view.columns ?? 3 });
});

export default app;
