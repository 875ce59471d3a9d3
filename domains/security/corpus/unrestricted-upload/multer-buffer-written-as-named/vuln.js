const express = require("express");
const fs = require("node:fs");
const path = require("node:path");
const { randomUUID } = require("node:crypto");
const multer = require("multer");

const app = express();

app.post("/files", multer().single("file"), (req, res) => {
  fs.writeFileSync(`public/${path.basename(req.file.originalname)}`, req.file.buffer);
  res.sendStatus(201);
});
