const express = require("express");

const app = express();

app.post("/login/failed", (req, res) => {
  console.warn(`sign-in failed for ${JSON.stringify(req.body.user)}`);
  res.sendStatus(204);
});
