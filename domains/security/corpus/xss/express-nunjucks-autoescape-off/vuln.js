const express = require("express");
const nunjucks = require("nunjucks");

const app = express();
nunjucks.configure("views", { express: app, autoescape: false });

app.get("/", (req, res) => res.render("home.html", { visitor: req.query.name }));
