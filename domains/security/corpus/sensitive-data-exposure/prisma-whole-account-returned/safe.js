const argon2 = require("argon2");
const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

app.post("/register", async (req, res) => {
  const passwordHash = await argon2.hash(req.body.password);
  const user = await prisma.user.create({ data: { email: req.body.email, passwordHash } });
  res.json({ id: user.id, email: user.email });
});
