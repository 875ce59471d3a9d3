import express from "express";
import { chargeAndShip } from "@acme/orders";
import { Basket, totalOf } from "./pricing";
import { requireUser } from "./session";

const app = express();

app.post("/checkout", requireUser, express.json(), async (req, res) => {
  const basket = Basket.parse(req.body);
  await chargeAndShip(req.session.userId, basket.map((line) => line.sku), await totalOf(basket));
  res.sendStatus(204);
});
