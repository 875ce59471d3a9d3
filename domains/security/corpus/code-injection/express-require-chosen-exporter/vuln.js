const express = require("express");

const app = express();

app.get("/export", (req, res) => {
  const format = req.query.format;
  const exporter = require(format);
  res.json({ streaming: "Stringifier" in exporter });
});
