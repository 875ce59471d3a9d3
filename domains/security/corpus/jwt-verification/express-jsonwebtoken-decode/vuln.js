const express = require("express");
const jwt = require("jsonwebtoken");

const app = express();

app.use((req, res, next) => {
  const token = req.headers.authorization.replace("Bearer ", "");
  req.user = jwt.decode(token);
  next();
});
