import path from "node:path";
import type { Request, Response } from "express";

const RECEIPTS = path.join(process.cwd(), "receipts");

export async function download(req: Request, res: Response) {
  res.sendFile(req.params.name, { root: RECEIPTS });
}
