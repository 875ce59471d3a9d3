import { Hono } from "hono";

const app = new Hono<{ Bindings: { DB: D1Database } }>();

app.get("/comments", async (c) => {
  const { results } = await c.env.DB.prepare("SELECT body FROM comments").all<{ body: string }>();
  const items = results.map((row) => `<li>${row.body}</li>`).join("");
  return c.html(`<ul>${items}</ul>`);
});

export default app;
