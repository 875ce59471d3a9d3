import express from "express";
import template from "lodash/template.js";

const app = express();

app.get("/exports/name", (req, res) => {
  const format = template(req.query.prefix + "-<%= year %>.csv");
  res.json({ name: format({ prefix: req.query.prefix, year: new Date().getFullYear() }) });
});
