import type { NextFunction, Request, Response } from "express";
import { prisma } from "./db";

export async function requireMember(req: Request, res: Response, next: NextFunction) {
  const where = { projectId: req.params.projectId, userId: req.session.userId ?? "" };
  if (!(await prisma.member.findFirst({ where }))) {
    return res.sendStatus(403);
  }
  next();
}
