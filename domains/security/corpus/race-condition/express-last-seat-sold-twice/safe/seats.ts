import { prisma } from "./db";

export async function takeSeat(id: string): Promise<boolean> {
  const taken = await prisma.show.updateMany({
    where: { id, seatsLeft: { gt: 0 } },
    data: { seatsLeft: { decrement: 1 } },
  });
  return taken.count === 1;
}
