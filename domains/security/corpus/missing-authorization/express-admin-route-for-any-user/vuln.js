const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();

function signedIn(req, res, next) {
  if (!req.session.userId) return res.sendStatus(401);
  next();
}

const only = (role) => (req, res, next) => (req.session.role === role ? next() : res.sendStatus(403));

app.get("/admin/orders", signedIn, only("admin"), async (req, res) => {
  res.json(await prisma.order.findMany());
});

app.get("/admin/refunds", signedIn, async (req, res) => {
  res.json(await prisma.refund.findMany());
});
