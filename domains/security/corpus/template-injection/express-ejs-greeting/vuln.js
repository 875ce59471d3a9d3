const ejs = require("ejs");
const express = require("express");

const app = express();

app.post("/cards/preview", (req, res) => {
  const card = ejs.render("Dear <%= to %>, " + req.body.greeting, { to: "Ada" });
  res.json({ card });
});
