const express = require("express");
const sqlite3 = require("sqlite3");
const bcrypt = require("bcryptjs");

const app = express();
const db = new sqlite3.Database("app.db");

app.post("/login", (req, res) => {
  db.get("SELECT digest FROM users WHERE username = ?", [req.body.username], (error, row) => {
    if (!row) return res.render("login", { notice: "Try again" });
    if (!bcrypt.compareSync(req.body.password, row.digest)) return res.render("login", { notice: "Try again" });
    res.redirect("/");
  });
});
