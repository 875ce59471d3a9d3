const express = require("express");

const app = express();

app.post("/view-as", (req, res) => {
  const role = req.body.role;
  if (!["reader", "commenter"].includes(role)) {
    return res.sendStatus(400);
  }
  req.session.role = role;
  res.sendStatus(204);
});
