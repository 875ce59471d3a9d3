const express = require("express");

const app = express();

app.get("/logout", (req, res) => {
  let target = req.query.returnTo || "/";
  res.redirect(target);
});
