import { Hono } from "hono";
import { onFailure } from "./failures";

const app = new Hono();
app.onError(onFailure);

export default app;
