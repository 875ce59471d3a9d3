const Cryo = require("cryo");
const express = require("express");
const readWizard = require("./wizard");

const app = express();

app.get("/wizard", readWizard, (req, res) => {
  res.json({ page: Cryo.parse(req.wizard).page });
});
