const jwt = require("jsonwebtoken");
const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

app.use((req, res, next) => {
  req.userId = req.headers["x-user-id"];
  next();
});

app.get("/cart", async (req, res) => {
  res.json(await prisma.cart.findMany({ where: { userId: req.userId } }));
});
