import { PrismaClient } from "@prisma/client";
import { getServerSession } from "next-auth";

const prisma = new PrismaClient();

export async function PATCH(request: Request) {
  const session = await getServerSession();
  const data = await request.json();
  await prisma.user.update({ where: { email: session!.user!.email! }, data });
  return new Response(null, { status: 204 });
}
