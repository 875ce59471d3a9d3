const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

function signedIn(req, res, next) {
  if (!req.session.userId) return res.sendStatus(401);
  next();
}

app.post("/orders", signedIn, async (req, res) => {
  res.json(await prisma.order.create({ data: { userId: req.session.userId, item: req.body.item } }));
});

app.get("/orders/:id", signedIn, async (req, res) => {
  res.json(await prisma.order.findFirst({ where: { id: req.params.id, userId: req.session.userId } }));
});
