import { Hono } from "hono";

const app = new Hono();

app.get("/grid", (c) => {
  const view = JSON.parse(c.req.header("x-view") ?? "{}");
  return c.json({ columns: view.columns ?? 3 });
});

export default app;
