const jwt = require("jsonwebtoken");
const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

app.use((req, res, next) => {
  req.userId = jwt.verify(req.headers.authorization, process.env.JWT_KEY).sub;
  next();
});

app.get("/cart", async (req, res) => {
  res.json(await prisma.cart.findMany({ where: { userId: req.userId } }));
});
