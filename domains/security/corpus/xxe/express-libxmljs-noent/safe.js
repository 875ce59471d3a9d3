const express = require("express");
const libxmljs = require("libxmljs");

const app = express();

app.post("/orders", express.text({ type: "*/xml" }), (req, res) => {
  const order = libxmljs.parseXml(req.body, { noblanks: true, noent: false });
  res.json({ reference: order.get("//reference").text() });
});
