const express = require("express");

const app = express();
app.set("view engine", "ejs");

app.get("/profile", (req, res) => {
  res.render("profile", { nickname: req.query.nickname });
});
