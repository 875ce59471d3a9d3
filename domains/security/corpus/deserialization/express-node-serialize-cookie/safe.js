const cookieParser = require("cookie-parser");
const express = require("express");

const app = express();
app.use(cookieParser());

app.get("/basket", (req, res) => {
  const basket = JSON.parse(Buffer.from(req.cookies.basket, "base64").toString());
  res.json({ items: basket.items.length });
});
