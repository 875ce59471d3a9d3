import { Hono } from "hono";
import { getCookie } from "hono/cookie";
import { verify } from "hono/jwt";

const app = new Hono<{ Bindings: { JWT_SECRET: string } }>();

app.use("/admin/*", async (c, next) => {
  const token = getCookie(c, "token") ?? "";
  const claims = await verify(token, c.env.JWT_SECRET, "HS256");
  if (claims.role !== "admin") return c.body(null, 403);
  await next();
});

export default app;
