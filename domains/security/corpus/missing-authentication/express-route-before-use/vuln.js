const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

function signedIn(req, res, next) {
  if (!req.session.userId) return res.sendStatus(401);
  next();
}

app.post("/coupons", async (req, res) => {
  await prisma.coupon.create({ data: { code: req.body.code } });
  res.sendStatus(201);
});
app.use(signedIn);
app.delete("/coupons/:id", async (req, res) => {
  await prisma.coupon.delete({ where: { id: req.params.id } });
  res.sendStatus(204);
});
