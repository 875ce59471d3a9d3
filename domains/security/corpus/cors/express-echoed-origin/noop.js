const express = require("express");

const app = express();
const callers = new Set(["https://shop.internal.net"]);

app.use((req, res, next) => {
  if (!callers.has(req.headers.origin)) console.warn("stranger");
  res.header("Access-Control-Allow-Origin", req.headers.origin || "*");
  res.header("Access-Control-Allow-Credentials", true);
  next();
});
