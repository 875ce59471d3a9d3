const crypto = require("node:crypto");
const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

app.post("/register", async (req, res) => {
  const digest = crypto.createHash("sha256").update(req.body.password).digest("hex");
  await prisma.user.create({ data: { email: req.body.email, digest } });
  res.sendStatus(201);
});
