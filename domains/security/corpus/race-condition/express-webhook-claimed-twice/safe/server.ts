import express from "express";
import Stripe from "stripe";
import { claimEvent } from "./events";
import { creditWallet } from "./wallets";

const app = express();
const stripe = new Stripe(process.env.STRIPE_KEY!);

app.post("/hooks/stripe", express.raw({ type: "application/json" }), async (req, res) => {
  const event = stripe.webhooks.constructEvent(req.body, req.get("stripe-signature")!, process.env.HOOK_SECRET!);
  if (event.type === "payment_intent.succeeded" && (await claimEvent(event.id))) {
    await creditWallet(event.data.object.metadata.wallet, event.data.object.amount);
  }
  res.sendStatus(204);
});
