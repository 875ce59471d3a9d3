const fs = require("fs");
const path = require("path");
const express = require("express");
const unzipper = require("unzipper");

const app = express();

app.put("/themes", (req, res) => {
  req
    .pipe(unzipper.Parse())
    .on("entry", (entry) => {
      entry.pipe(fs.createWriteStream(path.join("themes", entry.path)));
    })
    .on("close", () => res.sendStatus(204));
});
