import { Router } from "express";
import { remember } from "./wizard";

export const routes = Router();

routes.post("/wizard", (req, res) => {
  remember(req, req.body);
  res.sendStatus(204);
});
