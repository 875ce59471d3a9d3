const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

function signedIn(req, res, next) {
  if (!req.session.userId) return res.sendStatus(401);
  next();
}

const kept = new Map();

app.get("/dashboard", signedIn, async (req, res) => {
  const key = req.session.userId;
  if (!kept.has(key)) {
    kept.set(key, await prisma.widget.findMany({ where: { userId: req.session.userId } }));
  }
  res.json(kept.get(key));
});
