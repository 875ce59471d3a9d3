const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

app.get("/payroll", async (req, res) => {
  if (!req.session.isAdmin) return res.sendStatus(403);
  res.json(await prisma.salary.findMany());
});
