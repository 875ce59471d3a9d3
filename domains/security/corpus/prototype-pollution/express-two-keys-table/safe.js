const express = require("express");

const app = express().use(express.json());
const boards = Object.create(null);

app.put("/boards/:board/:cell", (req, res) => {
  const { board, cell } = req.params;
  boards[board] = boards[board] || Object.create(null);
  boards[board][cell] = req.body.mark;
  res.sendStatus(204);
});
