const express = require("express");
const session = require("express-session");
const { PrismaClient } = require("@prisma/client");


const app = express();
const prisma = new PrismaClient();
app.use(express.urlencoded());
app.use(session({ secret: process.env.SESSION_KEY, cookie: { secure: true, sameSite: "none" } }));

app.post("/transfers", async (req, res) => {
  if (!req.session.userId) return res.redirect("/login");
  await prisma.transfer.create({ data: { from: req.session.userId, to: req.body.to } });
  res.redirect("/");
});
