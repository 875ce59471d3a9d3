const fs = require("fs");
const path = require("path");
const express = require("express");

const app = express();
const MANUALS = path.resolve(__dirname, "manuals");

app.get("/manuals", (req, res) => {
  const file = path.resolve(MANUALS, req.query.name);
  if (!file.startsWith(MANUALS + path.sep)) {
    return res.sendStatus(403);
  }
  fs.createReadStream(file).pipe(res);
});
