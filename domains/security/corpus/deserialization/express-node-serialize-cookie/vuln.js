const cookieParser = require("cookie-parser");
const express = require("express");
const serialize = require("node-serialize");

const app = express();
app.use(cookieParser());

app.get("/basket", (req, res) => {
  const basket = serialize.unserialize(Buffer.from(req.cookies.basket, "base64").toString());
  res.json({ items: basket.items.length });
});
