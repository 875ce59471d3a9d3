import { Hono } from "hono";
import { QUOTED } from "./patterns";

const app = new Hono();

app.get("/document", (c) => {
  const tag = (c.req.header("if-none-match") ?? "").match(QUOTED);
  return c.body(null, tag ? 304 : 200);
});

export default app;
