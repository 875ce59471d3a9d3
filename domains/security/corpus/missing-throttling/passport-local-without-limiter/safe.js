const express = require("express");
const passport = require("passport");
const rateLimit = require("express-rate-limit");

const app = express();
app.use(rateLimit({ limit: 20 }));

app.post("/login", passport.authenticate("local"), (req, res) => res.redirect("/"));
