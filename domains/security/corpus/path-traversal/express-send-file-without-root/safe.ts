import path from "node:path";
import express, { type Request, type Response } from "express";

const RECEIPTS = path.join(process.cwd(), "receipts");

function receipt(req: Request, res: Response) {
  res.sendFile(req.params.name, { root: RECEIPTS });
}

express().get("/receipts/:name", receipt).listen(3000);
