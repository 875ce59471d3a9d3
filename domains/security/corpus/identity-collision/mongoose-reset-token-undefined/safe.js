const express = require("express");
const mongoose = require("mongoose");
const bcrypt = require("bcrypt");

const app = express();
const User = mongoose.model("User", new mongoose.Schema({ email: String, password: String }));

app.post("/reset", async (req, res) => {
  const user = await User.findOne({ email: String(req.body.email) });
  if (!req.body.token) return res.sendStatus(400);
  if (user.resetToken !== req.body.token) return res.sendStatus(403);
  user.password = await bcrypt.hash(req.body.password, 12);
  await user.save();
  res.sendStatus(204);
});
