const express = require("express");
const { Pool } = require("pg");

const app = express();
const pool = new Pool();

app.get("/orders", async (req, res) => {
  const { status = "open" } = req.query;
  const { rows } = await pool.query(`SELECT id, total FROM orders WHERE status = '${status}'`);
  res.json(rows);
});

app.listen(3000);
