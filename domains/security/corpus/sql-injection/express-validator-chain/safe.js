const express = require("express");
const { query, validationResult } = require("express-validator");
const { Pool } = require("pg");

const app = express();
const pool = new Pool();

app.get("/talks", [query("limit").isInt()], async (req, res) => {
  if (!validationResult(req).isEmpty()) {
    return res.sendStatus(400);
  }
  const { rows } = await pool.query(`SELECT title FROM talks LIMIT ${req.query.limit}`);
  res.json(rows);
});
