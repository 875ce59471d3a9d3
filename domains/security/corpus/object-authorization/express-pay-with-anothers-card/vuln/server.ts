import express from "express";
import { charge } from "@acme/payments";
import { cardToken } from "./cards";
import { pool } from "./db";
import { requireUser } from "./session";

const app = express();

app.post("/orders/:id/pay", requireUser, express.json(), async (req, res) => {
  const { userId } = req.session;
  const orders = await pool.query("SELECT cents FROM orders WHERE id = $1 AND user_id = $2", [req.params.id, userId]);
  await charge(await cardToken(userId, String(req.body.cardId)), orders.rows[0].cents);
  res.sendStatus(204);
});
