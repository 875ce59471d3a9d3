import express from "express";
import { confirm, pay } from "./checkout";
import { requireUser } from "./session";

const app = express();
app.use(express.json(), requireUser);

app.post("/orders/:id/pay", async (req, res) => {
  await pay(req.params.id, req.session.userId, String(req.body.card));
  res.sendStatus(204);
});

app.post("/orders/:id/confirm", async (req, res) => {
  await confirm(req.params.id, req.session.userId);
  res.sendStatus(204);
});
