const express = require("express");
const multer = require("multer");

const app = express();
const storage = multer.diskStorage({
  destination: "public",
  filename: (req, file, done) => done(null, Date.now() + file.originalname),
});
const upload = multer({ storage });

app.post("/papers", upload.single("paper"), (req, res) => res.sendStatus(201));
