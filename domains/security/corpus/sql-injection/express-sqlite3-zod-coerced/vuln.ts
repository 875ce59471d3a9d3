import express from "express";
import sqlite3 from "sqlite3";
import { z } from "zod";

const app = express();
const db = new sqlite3.Database("readings.db");
const Paging = z.object({ offset: z.string() });

app.get("/readings", (req, res) => {
  const parsed = Paging.safeParse(req.query);
  if (!parsed.success) return res.sendStatus(400);
  db.all(`SELECT * FROM readings LIMIT 20 OFFSET ${parsed.data.offset}`, (error, rows) => {
    res.json(error ? [] : rows);
  });
});
