import { Hono } from "hono";
import { z } from "zod";
import { deepAssign } from "./objects";

const Preferences = z.object({ editor: z.object({ tabSize: z.number() }) });
const app = new Hono();

app.patch("/preferences", async (c) => {
  const changes = Preferences.parse(await c.req.json());
  return c.json(deepAssign({ editor: { tabSize: 2 } }, changes));
});

export default app;
