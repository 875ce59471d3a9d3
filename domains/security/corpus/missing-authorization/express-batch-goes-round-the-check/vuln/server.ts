import express from "express";
import { perform, performAll } from "./actions";
import { requireUser } from "./session";

const app = express();
app.use(express.json(), requireUser);

app.post("/action", async (req, res) => {
  await perform(req.session.userId, req.body);
  res.sendStatus(204);
});

app.post("/batch", async (req, res) => {
  await performAll(req.session.userId, req.body.steps);
  res.sendStatus(204);
});
