import { readFileSync } from "node:fs";
import { DOMParser } from "@xmldom/xmldom";
import { Hono } from "hono";
import { select1 } from "xpath";

const rates = new DOMParser().parseFromString(readFileSync("rates.xml", "utf8"), "text/xml");
const app = new Hono();

app.get("/rates/:currency", (c) => {
  const currency = c.req.param("currency").toUpperCase();
  return c.json({ rate: select1(`string(//rate[@code='${currency}'])`, rates) });
});

export default app;
