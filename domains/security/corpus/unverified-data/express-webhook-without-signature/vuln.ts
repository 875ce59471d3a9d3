import express from "express";
import Stripe from "stripe";
import { markPaid } from "@acme/orders";

const app = express();
const stripe = new Stripe(process.env.STRIPE_KEY!);

app.post("/hooks/stripe", express.raw({ type: "application/json" }), async (req, res) => {
  const event: Stripe.Event = JSON.parse(req.body.toString());
  if (event.type === "payment_intent.succeeded") {
    await markPaid(event.data.object.metadata.order);
  }
  res.sendStatus(204);
});
