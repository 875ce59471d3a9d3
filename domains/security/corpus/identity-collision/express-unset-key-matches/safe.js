const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

app.post("/jobs/clear", async (req, res) => {
  if (!process.env.JOBS_KEY || req.headers["x-api-key"] !== process.env.JOBS_KEY) return res.sendStatus(401);
  await prisma.job.deleteMany();
  res.sendStatus(204);
});
