const express = require("express");
const readWizard = require("./wizard");

const app = express();

app.get("/wizard", readWizard, (req, res) => {
  res.json({ page: JSON.parse(req.wizard).page });
});
