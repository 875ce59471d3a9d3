import { getServerSession } from "next-auth";
import { PrismaClient } from "@prisma/client";

const prisma = new PrismaClient();

export async function refusal(teamId: string) {
  const session = await getServerSession();
  if (!session) return new Response(null, { status: 401 });
  const seat = await prisma.seat.findFirst({ where: { teamId, userId: session.user.id } });
  return seat ? null : new Response(null, { status: 403 });
}
