const crypto = require("crypto");
const express = require("express");
const knex = require("knex")({ client: "pg" });

const app = express();

app.post("/forgot", async (req, res) => {
  const drawn = crypto.randomBytes(24).toString("hex");
  await knex("users").where({ email: String(req.body.email) }).update({ reset_token: drawn });
  res.sendStatus(202);
});
