const ejs = require("ejs");
const express = require("express");

const app = express();

app.post("/cards/preview", (req, res) => {
  const card = ejs.render("Dear <%= to %>, <%= greeting %>", { to: "Ada", greeting: req.body.greeting });
  res.json({ card });
});
