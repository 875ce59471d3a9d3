import express from "express";
import session from "express-session";
import { promisify } from "node:util";
import { checkPassword } from "@acme/accounts";

const app = express();
app.use(session({ secret: process.env.SESSION_SECRET!, saveUninitialized: true, cookie: { secure: true } }));

app.post("/login", express.json(), async (req, res) => {
  const user = await checkPassword(String(req.body.email), String(req.body.password));
  req.session.userId = user.id;
  await promisify(req.session.save).call(req.session);
  res.sendStatus(204);
});
