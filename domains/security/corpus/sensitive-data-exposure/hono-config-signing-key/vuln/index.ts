import { Hono } from "hono";
import { clientSettings, type Bindings } from "./settings";

const app = new Hono<{ Bindings: Bindings }>();

app.get("/settings", (c) => c.json(clientSettings(c.env)));

export default app;
