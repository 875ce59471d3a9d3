const express = require("express");

const app = express();

app.get("/lead", (req, res) => {
  const lead = /(\w+\s?)+/.exec(req.query.text);
  res.json({ lead: lead && lead[0] });
});
