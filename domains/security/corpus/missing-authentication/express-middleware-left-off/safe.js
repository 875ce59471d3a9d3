const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

function signedIn(req, res, next) {
  if (!req.session.userId) return res.sendStatus(401);
  next();
}

app.put("/products/:id", signedIn, async (req, res) => {
  await prisma.product.update({ where: { id: req.params.id }, data: { price: req.body.price } });
  res.sendStatus(204);
});

app.delete("/products/:id", signedIn, async (req, res) => {
  await prisma.product.delete({ where: { id: req.params.id } });
  res.sendStatus(204);
});
