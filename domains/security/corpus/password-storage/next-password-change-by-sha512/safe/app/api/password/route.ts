import { seal } from "../../../lib/seal";
import { getServerSession } from "next-auth";
import { PrismaClient } from "@prisma/client";

const prisma = new PrismaClient();

export async function PUT(request: Request) {
  const { user } = await getServerSession();
  const { password } = await request.json();
  await prisma.user.update({ where: { id: user.id }, data: { digest: seal(password, user.id) } });
  return Response.json({});
}
