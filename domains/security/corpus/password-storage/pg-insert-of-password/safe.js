const express = require("express");
const argon2 = require("argon2");
const { Pool } = require("pg");

const app = express();
const pool = new Pool();

app.post("/signup", async (req, res) => {
  const row = [req.body.email, await argon2.hash(req.body.password)];
  await pool.query("INSERT INTO accounts (email, secret) VALUES ($1, $2)", row);
  res.sendStatus(201);
});
