const crypto = require("crypto");
const express = require("express");
const knex = require("knex")({ client: "pg" });

const app = express();

app.post("/register", async (req, res) => {
  const salt = crypto.randomBytes(16).toString("hex");
  const digest = crypto.scryptSync(req.body.password, salt, 64).toString("hex");
  await knex("users").insert({ email: req.body.email, salt, password_hash: digest });
  res.sendStatus(201);
});
