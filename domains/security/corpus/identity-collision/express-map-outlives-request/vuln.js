const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();
const totals = new Map();

app.get("/totals/:year", async (req, res) => {
  if (!req.session.userId) return res.sendStatus(401);
  if (!totals.has(req.params.year)) {
    totals.set(req.params.year, await prisma.order.count({ where: { userId: req.session.userId } }));
  }
  res.json(Object.fromEntries(totals));
});
