const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

function signedIn(req, res, next) {
  if (!req.session.userId) return res.sendStatus(401);
  next();
}

app.delete("/comments/:id", signedIn, async (req, res) => {
  const comment = await prisma.comment.findUnique({ where: { id: req.params.id } });
  if (comment.authorId !== req.session.userId) return res.sendStatus(403);
  await comment.delete();
  res.sendStatus(204);
});
