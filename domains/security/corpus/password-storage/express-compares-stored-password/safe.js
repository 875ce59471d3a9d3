const express = require("express");
const mongoose = require("mongoose");
const bcrypt = require("bcrypt");

const app = express();
const User = mongoose.model("User", new mongoose.Schema({ email: String, password: String }));

app.post("/login", async (req, res) => {
  const user = await User.findOne({ email: String(req.body.email) });
  const matches = user && (await bcrypt.compare(req.body.password, user.password));
  res.sendStatus(matches ? 204 : 401);
});
