const { exec } = require("child_process");
const express = require("express");

const app = express();

app.get("/whois", (req, res) => {
  const domain = String(req.query.domain);
  exec("whois " + domain, (error, output) => res.json({ found: !error, output }));
});
