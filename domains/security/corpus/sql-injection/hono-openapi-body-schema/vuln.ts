import { createRoute, OpenAPIHono, z } from "@hono/zod-openapi";

const app = new OpenAPIHono();
const search = createRoute({
  method: "post",
  path: "/search",
  request: {
    query: z.object({ limit: z.coerce.number() }),
    body: { content: { "application/json": { schema: z.object({ column: z.string() }) } } },
  },
  responses: { 200: { description: "The notes" } },
});

app.openapi(search, async (c) => {
  const { limit } = c.req.valid("query");
  const { column } = c.req.valid("json");
  return c.json(await c.env.DB.prepare(`SELECT id FROM notes ORDER BY ${column} LIMIT ${limit}`).all());
});

export default app;
