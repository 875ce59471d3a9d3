const express = require("express");

const app = express().use(express.json());
const boards = {};

app.put("/boards/:board/:cell", (req, res) => {
  const { board, cell } = req.params;
  boards[board] = boards[board] || {};
  boards[board][cell] = req.body.mark;
  res.sendStatus(204);
});
