import { Hono } from "hono";
import { deepAssign } from "./objects";

const app = new Hono();

app.patch("/preferences", async (c) => {
  const changes = await c.req.json();
  return c.json(deepAssign({ editor: { tabSize: 2 } }, changes));
});

export default app;
