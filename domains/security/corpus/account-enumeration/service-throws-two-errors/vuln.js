const express = require("express");
const mongoose = require("mongoose");
const bcrypt = require("bcrypt");

const app = express();
const User = mongoose.model("User", new mongoose.Schema({ email: String, password: String }));

async function enter(email, password) {
  const user = await User.findOne({ email });
  if (!user) throw new Error("Unknown address");
  if (!(await bcrypt.compare(password, user.password))) throw new Error("Login failed");
  return user.id;
}

app.post("/login", async (req, res) => {
  try {
    res.json({ id: await enter(String(req.body.email), req.body.password) });
  } catch (error) {
    res.status(401).json({ reason: error.message });
  }
});
