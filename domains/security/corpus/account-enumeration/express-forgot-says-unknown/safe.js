const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

app.post("/forgot", async (req, res) => {
  const user = await prisma.user.findUnique({ where: { email: req.body.email } });
  if (user) await prisma.reset.create({ data: { userId: user.id } });
  res.send("Look in your inbox");
});
