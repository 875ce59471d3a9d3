const Redis = require("ioredis");
const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

const redis = new Redis();

app.get("/invoices/:month", async (req, res) => {
  const key = `invoices:${req.params.month}`;
  const hit = await redis.get(key);
  if (hit) return res.type("json").send(hit);
  const rows = await prisma.invoice.findMany({ where: { tenantId: req.user.tenantId, month: req.params.month } });
  await redis.set(key, JSON.stringify(rows));
  res.json(rows);
});
