import { Hono } from "hono";
import { page } from "./layout";

const app = new Hono();

app.get("/hello/:name", (c) => c.html(page({ title: c.req.param("name") })));

export default app;
