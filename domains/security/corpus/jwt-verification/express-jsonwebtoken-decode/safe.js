const express = require("express");
const jwt = require("jsonwebtoken");

const app = express();

app.use((req, res, next) => {
  const token = req.headers.authorization.replace("Bearer ", "");
  req.user = jwt.verify(token, process.env.JWT_SECRET, { algorithms: ["HS256"] });
  next();
});
