import { Hono } from "hono";
import { getCookie } from "hono/cookie";
import { decode } from "hono/jwt";

const app = new Hono<{ Bindings: { JWT_SECRET: string } }>();

app.use("/admin/*", async (c, next) => {
  const token = getCookie(c, "token") ?? "";
  const claims = decode(token).payload;
  if (claims.role !== "admin") return c.body(null, 403);
  await next();
});

export default app;
