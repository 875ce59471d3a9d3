const express = require("express");
const { Cities } = require("./cities");

const app = express();

app.get("/cities", (req, res) => res.json(Cities.startingWith(req.query.prefix)));
