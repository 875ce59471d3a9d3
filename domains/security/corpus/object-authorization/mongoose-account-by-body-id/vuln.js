const express = require("express");
const mongoose = require("mongoose");
const bcrypt = require("bcrypt");

const app = express();
const User = mongoose.model("User", new mongoose.Schema({ email: String, password: String }));

function signedIn(req, res, next) {
  if (!req.session.userId) return res.sendStatus(401);
  next();
}

app.post("/email", signedIn, async (req, res) => {
  await User.findByIdAndUpdate(req.body.id, { email: req.body.email });
  res.sendStatus(204);
});
