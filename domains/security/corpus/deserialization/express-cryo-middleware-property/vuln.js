const Cryo = require("cryo");
const express = require("express");

const app = express();

function readWizard(req, res, next) {
  req.wizard = req.get("x-wizard");
  next();
}

app.get("/wizard", readWizard, (req, res) => {
  res.json({ page: Cryo.parse(req.wizard).page });
});
