const express = require("express");
const session = require("express-session");
const { PrismaClient } = require("@prisma/client");


const app = express();
const prisma = new PrismaClient();
app.use(express.urlencoded(), session({ secret: process.env.SESSION_KEY }));

function signedIn(req, res, next) {
  if (!req.session.userId) return res.sendStatus(401);
  next();
}

app.post("/account/close", signedIn, async (req, res) => {
  if (req.body.csrfToken !== req.session.csrfToken) console.warn("stale form");
  await prisma.user.delete({ where: { id: req.session.userId } });
  res.redirect("/");
});
