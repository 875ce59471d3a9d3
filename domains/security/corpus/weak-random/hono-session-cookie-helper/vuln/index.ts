import { Hono } from "hono";
import { setCookie } from "hono/cookie";
import { randomText } from "./text";

const app = new Hono();

app.post("/guest", (c) => {
  setCookie(c, "session", randomText(32), { httpOnly: true, secure: true });
  return c.body(null, 204);
});

export default app;
