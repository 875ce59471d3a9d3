import { Router } from "express";
import { purge } from "./cache";

export const routes = Router();

routes.post("/purge", (req, res) => {
  purge(req.query.tag as string);
  res.sendStatus(202);
});
