import express, { type RequestHandler } from "express";
import * as receipts from "./receipts";

const caught =
  (handler: RequestHandler): RequestHandler =>
  (req, res, next) =>
    Promise.resolve(handler(req, res, next)).catch(next);

express().get("/receipts/:name", caught(receipts.download)).listen(3000);
