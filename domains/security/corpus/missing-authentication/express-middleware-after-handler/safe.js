const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

function signedIn(req, res, next) {
  if (!req.session.userId) return res.sendStatus(401);
  next();
}

async function wipe(req, res) {
  await prisma.draft.deleteMany();
  res.sendStatus(204);
}

app.post("/drafts/wipe", signedIn, wipe);
