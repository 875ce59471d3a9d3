const jwt = require("jsonwebtoken");
const express = require("express");
const { PrismaClient } = require("@prisma/client");

const app = express();
const prisma = new PrismaClient();
app.use(express.urlencoded());

app.post("/nickname", async (req, res) => {
  const claims = jwt.verify(req.cookies.token, process.env.JWT_KEY);
  await prisma.user.update({ where: { id: claims.sub }, data: { nickname: req.body.nickname } });
  res.sendStatus(204);
});
