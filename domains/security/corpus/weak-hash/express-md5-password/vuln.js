const crypto = require("crypto");
const express = require("express");
const knex = require("knex")({ client: "pg" });

const app = express();

app.post("/register", async (req, res) => {
  const salt = crypto.randomBytes(16).toString("hex");
  const digest = crypto.createHash("md5").update(salt + req.body.password).digest("hex");
  await knex("users").insert({ email: req.body.email, salt, password_hash: digest });
  res.sendStatus(201);
});
