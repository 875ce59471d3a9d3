import { Router } from "express";
import { remember } from "./wizard";

export const routes = Router();

routes.post("/wizard", (req, res) => {
  remember(req, { step: Number(req.body.step) });
  res.sendStatus(204);
});
