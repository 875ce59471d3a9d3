import express from "express";
import { prisma } from "./db";
import { takeSeat } from "./seats";
import { requireUser } from "./session";

const app = express();

app.post("/shows/:id/tickets", requireUser, async (req, res) => {
  if (!(await takeSeat(req.params.id))) {
    return res.sendStatus(409);
  }
  const ticket = await prisma.ticket.create({ data: { showId: req.params.id, userId: req.session.userId } });
  res.json({ id: ticket.id });
});
