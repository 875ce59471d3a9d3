import { Hono } from "hono";
import { jwt } from "hono/jwt";

const app = new Hono();

app.use("/api/*", jwt({ secret: process.env.JWT_KEY }));

app.post("/api/flags/:name", async (c) => {
  await c.env.DB.prepare("UPDATE flags SET enabled = 1 WHERE name = ?").bind(c.req.param("name")).run();
  return c.json({});
});

app.delete("/api/flags/:name", async (c) => {
  await c.env.DB.prepare("DELETE FROM flags WHERE name = ?").bind(c.req.param("name")).run();
  return c.json({});
});
