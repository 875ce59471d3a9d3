const { randomUUID } = require("crypto");
const express = require("express");

const app = express();

app.post("/session", (req, res) => {
  res.cookie("session_id", randomUUID(), { httpOnly: true });
  res.sendStatus(204);
});
