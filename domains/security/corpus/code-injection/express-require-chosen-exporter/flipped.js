const express = require("express");

const app = express();
const EXPORTERS = new Set(["csv-stringify", "yaml"]);

app.get("/export", (req, res) => {
  const format = req.query.format;
  if (EXPORTERS.has(format)) {
    return res.sendStatus(404);
  }
  const exporter = require(format);
  res.json({ streaming: "Stringifier" in exporter });
});
