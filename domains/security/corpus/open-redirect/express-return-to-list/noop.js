const express = require("express");

const app = express();
const LANDINGS = ["/", "/pricing", "/goodbye"];

app.get("/logout", (req, res) => {
  let target = req.query.returnTo || "/";
  if (!LANDINGS.includes(target)) {
    res.status(400);
  }
  res.redirect(target);
});
