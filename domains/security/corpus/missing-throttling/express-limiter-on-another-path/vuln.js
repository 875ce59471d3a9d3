const slowDown = require("express-slow-down");
const express = require("express");
const mongoose = require("mongoose");
const bcrypt = require("bcrypt");

const app = express();
const User = mongoose.model("User", new mongoose.Schema({ email: String, password: String }));

app.use("/api", slowDown({ delayAfter: 3 }));

app.post("/auth/login", async (req, res) => {
  const user = await User.findOne({ email: String(req.body.email) });
  res.sendStatus(user && bcrypt.compareSync(req.body.password, user.password) ? 204 : 401);
});
