import type { Request } from "express";

export function remember(req: Request, answers: object): void {
  Object.assign(req.session, answers);
}
