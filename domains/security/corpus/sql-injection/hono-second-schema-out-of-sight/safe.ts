import { zValidator } from "@hono/zod-validator";
import { noteSchema } from "@notes/contracts";
import { Hono } from "hono";
import { z } from "zod";

const app = new Hono();
const target = z.object({ id: z.coerce.number() });

app.put("/notes/:id", zValidator("param", target), zValidator("json", noteSchema), async (c) => {
  const { id } = c.req.valid("param");
  const { title } = c.req.valid("json");
  await c.env.DB.prepare(`UPDATE notes SET title = ? WHERE id = ${id}`).bind(title).run();
  return c.body(null, 204);
});

export default app;
