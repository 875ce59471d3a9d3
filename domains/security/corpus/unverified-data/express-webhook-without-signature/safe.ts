import express from "express";
import Stripe from "stripe";
import { markPaid } from "@acme/orders";

const app = express();
const stripe = new Stripe(process.env.STRIPE_KEY!);

app.post("/hooks/stripe", express.raw({ type: "application/json" }), async (req, res) => {
  const event = stripe.webhooks.constructEvent(req.body, req.get("stripe-signature")!, process.env.HOOK_SECRET!);
  if (event.type === "payment_intent.succeeded") {
    await markPaid(event.data.object.metadata.order);
  }
  res.sendStatus(204);
});
