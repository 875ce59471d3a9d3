const csrf = require("csurf");
const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

app.use(express.urlencoded(), csrf());

function signedIn(req, res, next) {
  if (!req.session.userId) return res.sendStatus(401);
  next();
}

app.get("/photos/:id/delete", signedIn, async (req, res) => {
  await prisma.photo.deleteMany({ where: { id: req.params.id, userId: req.session.userId } });
  res.redirect("/");
});
