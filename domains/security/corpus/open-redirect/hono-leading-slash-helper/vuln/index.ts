import { Hono } from "hono";
import { landing } from "./landing";

const app = new Hono();

app.get("/continue", (c) => c.redirect(landing(c.req.query("to"))));

export default app;
