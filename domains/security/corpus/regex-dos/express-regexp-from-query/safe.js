const express = require("express");

const app = express();
const CITIES = ["Lisbon", "Lima", "Oslo"];

app.get("/cities", (req, res) => {
  const pattern = new RegExp("^" + req.query.prefix.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"), "i");
  res.json(CITIES.filter((city) => pattern.test(city)));
});
