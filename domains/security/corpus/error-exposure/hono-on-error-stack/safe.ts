import { Hono } from "hono";

const app = new Hono();

app.onError((error, c) => {
  console.error(error);
  return c.text("Internal error", 500);
});

export default app;
