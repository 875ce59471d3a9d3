const express = require("express");
const mongoose = require("mongoose");
const bcrypt = require("bcrypt");

const app = express();
const User = mongoose.model("User", new mongoose.Schema({ email: String, password: String }));

app.post("/register", async (req, res) => {
  const password = await bcrypt.hash(req.body.password, 12);
  await new User({ email: req.body.email, password }).save();
  res.sendStatus(201);
});
