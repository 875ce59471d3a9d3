const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

function signedIn(req, res, next) {
  if (!req.session.userId) return res.sendStatus(401);
  next();
}

app.delete("/teams/:teamId/keys/:keyId", signedIn, async (req, res) => {
  const { teamId, keyId } = req.params;
  const seat = await prisma.seat.findFirst({ where: { teamId, userId: req.session.userId } });
  if (!seat) return res.sendStatus(403);
  await prisma.deployKey.deleteMany({ where: { id: keyId } });
  res.sendStatus(204);
});
