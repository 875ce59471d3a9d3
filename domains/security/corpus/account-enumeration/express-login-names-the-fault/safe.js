const express = require("express");
const mongoose = require("mongoose");
const bcrypt = require("bcrypt");

const app = express();
const User = mongoose.model("User", new mongoose.Schema({ email: String, password: String }));

app.post("/login", async (req, res) => {
  const user = await User.findOne({ email: String(req.body.email) });
  if (!user) return res.status(401).json({ error: "Invalid credentials" });
  const matches = await bcrypt.compare(req.body.password, user.password);
  if (!matches) return res.status(401).json({ error: "Invalid credentials" });
  res.sendStatus(204);
});
