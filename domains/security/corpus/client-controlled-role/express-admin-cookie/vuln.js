const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

app.get("/payroll", async (req, res) => {
  if (req.cookies.isAdmin !== "true") return res.sendStatus(403);
  res.json(await prisma.salary.findMany());
});
