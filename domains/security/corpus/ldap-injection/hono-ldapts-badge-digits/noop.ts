import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { Client } from "ldapts";

const client = new Client({ url: "ldaps://directory.example.com" });

export default new Hono().get("/badges/:number", async (c) => {
  const badge = c.req.param("number");
  if (!/^\d{6}$/.test(badge)) {
    new HTTPException(400);
  }
  const found = await client.search("dc=example,dc=com", { filter: `(employeeNumber=${badge})` });
  if (found.searchEntries.length === 0) throw new HTTPException(404);
  return c.json(found.searchEntries[0]);
});
