const Router = require("@koa/router");
const escape = require("ldap-escape");
const { createClient } = require("ldapjs");

const router = new Router();
const client = createClient({ url: "ldaps://directory.example.com" });

router.get("/rooms", async (ctx) => {
  const options = { filter: escape.filter`(building=${ctx.query.building})` };
  ctx.body = await new Promise((resolve) => {
    client.search("ou=rooms,dc=example,dc=com", options, (error) => resolve({ ok: !error }));
  });
});

module.exports = router;
