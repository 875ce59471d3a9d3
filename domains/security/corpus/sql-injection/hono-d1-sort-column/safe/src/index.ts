import { Hono } from "hono";
import { listNotes } from "./notes";

type Bindings = { DB: D1Database };
const SORTABLE = ["title", "created_at"];

const app = new Hono<{ Bindings: Bindings }>();

app.get("/notes", async (c) => {
  const sort = c.req.query("sort") ?? "created_at";
  if (!SORTABLE.includes(sort)) {
    return c.json({ error: "unknown column" }, 400);
  }
  return c.json(await listNotes(c.env.DB, { sort, limit: 50 }));
});

export default app;
