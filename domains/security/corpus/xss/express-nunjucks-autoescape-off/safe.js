const express = require("express");
const nunjucks = require("nunjucks");

const app = express();
nunjucks.configure("views", { express: app, autoescape: true });

app.get("/", (req, res) => res.render("home.html", { visitor: req.query.name }));
