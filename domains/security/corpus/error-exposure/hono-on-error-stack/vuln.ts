import { Hono } from "hono";

const app = new Hono();

app.onError((error, c) => {
  console.error(error);
  return c.text(`${error.message}\n${error.stack}`, 500);
});

export default app;
