import { prisma } from "./db";

export function findAttachment(projectId: string, id: string) {
  return prisma.attachment.findFirst({ where: { id, projectId } });
}
