import express from "express";
import { checkCode, checkPassword, statementOf } from "@acme/accounts";
import { requireUser } from "./session";

const app = express();
app.use(express.json());

app.post("/login", async (req, res) => {
  const user = await checkPassword(String(req.body.email), String(req.body.password));
  req.session.userId = req.session.pendingId = user.id;
  res.json({ next: "/login/code" });
});

app.post("/login/code", async (req, res) => {
  const user = await checkCode(req.session.pendingId, String(req.body.code));
  req.session.userId = user.id;
  res.sendStatus(204);
});

app.get("/statement", requireUser, async (req, res) => {
  res.json(await statementOf(req.session.userId));
});
