const express = require("express");
const ldap = require("ldapjs");

const app = express();
const client = ldap.createClient({ url: "ldaps://directory.example.com" });

app.get("/people/:uid", (req, res) => {
  const filter = `(uid=${req.params.uid})`;
  client.search("ou=people,dc=example,dc=com", { filter, scope: "sub" }, (error, search) => {
    if (error) return res.sendStatus(502);
    search.on("searchEntry", (entry) => res.json(entry.pojo));
  });
});
