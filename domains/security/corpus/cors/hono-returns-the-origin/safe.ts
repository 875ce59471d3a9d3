import { Hono } from "hono";
import { cors } from "hono/cors";

const app = new Hono();
app.use("/api/*", cors({ origin: (caller: string) => (caller === "https://shop.internal.net" ? caller : null), credentials: true }));

export default app;
