const crypto = require("node:crypto");
const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

app.post("/register", async (req, res) => {
  const digest = crypto.scryptSync(req.body.password, req.body.email, 64).toString("hex");
  await prisma.user.create({ data: { email: req.body.email, digest } });
  res.sendStatus(201);
});
