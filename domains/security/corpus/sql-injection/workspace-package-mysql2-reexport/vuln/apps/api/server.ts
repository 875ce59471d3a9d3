import express from "express";
import { vehiclesAt } from "@fleet/db";

const app = express();

app.get("/depots/:depot/vehicles", async (req, res) => {
  res.json(await vehiclesAt(req.params.depot));
});

app.listen(8080);
