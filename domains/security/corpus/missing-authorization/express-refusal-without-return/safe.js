const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

function signedIn(req, res, next) {
  if (!req.session.userId) return res.sendStatus(401);
  next();
}

app.delete("/users/:id", signedIn, async (req, res) => {
  if (req.session.role !== "admin") {
    return res.sendStatus(403);
  }
  await prisma.user.delete({ where: { id: req.params.id } });
  res.end();
});
