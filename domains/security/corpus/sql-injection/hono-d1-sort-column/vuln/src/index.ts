import { Hono } from "hono";
import { listNotes } from "./notes";

type Bindings = { DB: D1Database };

const app = new Hono<{ Bindings: Bindings }>();

app.get("/notes", async (c) => {
  const sort = c.req.query("sort") ?? "created_at";
  return c.json(await listNotes(c.env.DB, { sort, limit: 50 }));
});

export default app;
