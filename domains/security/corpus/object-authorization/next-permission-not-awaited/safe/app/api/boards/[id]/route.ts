import { getServerSession } from "next-auth";
import { PrismaClient } from "@prisma/client";

const prisma = new PrismaClient();

async function mayEdit(user, id: string) {
  const board = await prisma.board.findUnique({ where: { id } });
  return board?.ownerId === user.id;
}

export async function DELETE(request: Request, { params }) {
  const session = await getServerSession();
  if (!session) return new Response(null, { status: 401 });
  if (!(await mayEdit(session.user, params.id))) return new Response(null, { status: 403 });
  await prisma.board.delete({ where: { id: params.id } });
  return Response.json({});
}
