const express = require("express");

const app = express();

app.post("/login", (req, res) => {
  if (typeof req.body.password !== "string") return res.sendStatus(400);
  if (req.body.password !== "letmein!") return res.sendStatus(401);
  req.session.operator = true;
  res.sendStatus(204);
});
