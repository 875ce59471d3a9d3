import express from "express";
import { createClient } from "redis";

const app = express();
const redis = createClient();

app.post("/login/code", express.json(), async (req, res) => {
  const key = `six-digit-code:${req.session.pendingId}`;
  const expected = await redis.getDel(key);
  if (expected === null || expected !== String(req.body.code)) {
    return res.sendStatus(401);
  }
  await redis.del(key);
  req.session.userId = req.session.pendingId;
  res.sendStatus(204);
});
