const express = require("express");

const app = express();

app.post("/view-as", (req, res) => {
  const role = req.body.role;
  req.session.role = role;
  res.sendStatus(204);
});
