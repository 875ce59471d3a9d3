import { Hono } from "hono";
import { jwt } from "hono/jwt";

const app = new Hono();

app.use("/staff/*", jwt({ secret: process.env.JWT_KEY }), async (c, next) => {
  if (c.req.header("X-Role") !== "staff") return c.text("Forbidden", 403);
  await next();
});

app.get("/staff/rota", (c) => c.json([]));
