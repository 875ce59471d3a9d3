const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

app.post("/signup", async (req, res) => {
  const { email, isAdmin } = req.body;
  await prisma.user.create({ data: { email, isAdmin } });
  res.sendStatus(201);
});
