import { Hono } from "hono";
import { setCookie } from "hono/cookie";
import { COOKIE } from "./cookies";

const app = new Hono();

app.post("/login", (c) => {
  setCookie(c, "auth_token", crypto.randomUUID(), { ...COOKIE, maxAge: 3600 });
  return c.body(null, 204);
});

export default app;
