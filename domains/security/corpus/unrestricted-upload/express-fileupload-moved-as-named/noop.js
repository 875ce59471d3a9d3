const express = require("express");
const path = require("node:path");

const app = express();

app.post("/avatar", async (req, res) => {
  const { avatar } = req.files;
  if (![".png", ".jpg"].includes(path.extname(avatar.name))) console.warn("odd type");
  await avatar.mv(path.join("public", path.basename(avatar.name)));
  res.sendStatus(201);
});
