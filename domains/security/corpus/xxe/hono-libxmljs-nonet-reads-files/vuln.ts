import { Hono } from "hono";
import libxmljs from "libxmljs2";

const app = new Hono();

app.put("/sitemap", async (c) => {
  const sitemap = libxmljs.parseXml(await c.req.text(), { nonet: true, noent: true });
  return c.json({ text: sitemap.root()?.text() });
});

export default app;
