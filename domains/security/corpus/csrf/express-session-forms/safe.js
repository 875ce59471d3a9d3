const express = require("express");
const session = require("express-session");
const { PrismaClient } = require("@prisma/client");

const csrf = require("csurf");

const app = express();
const prisma = new PrismaClient();
app.use(express.urlencoded(), session({ secret: process.env.SESSION_KEY }));
app.use(csrf());

function signedIn(req, res, next) {
  if (!req.session.userId) return res.sendStatus(401);
  next();
}

app.post("/address", signedIn, async (req, res) => {
  await prisma.user.update({ where: { id: req.session.userId }, data: { address: req.body.address } });
  res.redirect("/");
});
