const express = require("express");
const escapeHtml = require("escape-html");

const app = express();

app.get("/search", (req, res) => {
  res.send(`<h1>No results for ${escapeHtml(req.query.q)}</h1>`);
});
