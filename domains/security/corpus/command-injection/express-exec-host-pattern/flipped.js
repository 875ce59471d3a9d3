const { exec } = require("child_process");
const express = require("express");

const app = express();

app.get("/whois", (req, res) => {
  const domain = String(req.query.domain);
  if (/^[a-z0-9][a-z0-9.-]*$/.test(domain)) {
    return res.sendStatus(400);
  }
  exec("whois " + domain, (error, output) => res.json({ found: !error, output }));
});
