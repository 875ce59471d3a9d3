import { prisma } from "./db";

export async function takeSeat(id: string): Promise<boolean> {
  const show = await prisma.show.findUniqueOrThrow({ where: { id } });
  await prisma.show.update({ where: { id }, data: { seatsLeft: Math.max(0, show.seatsLeft - 1) } });
  return show.seatsLeft > 0;
}
