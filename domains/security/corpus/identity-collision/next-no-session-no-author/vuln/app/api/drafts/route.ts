import { getServerSession } from "next-auth";
import { PrismaClient } from "@prisma/client";

const prisma = new PrismaClient();

export async function DELETE(request: Request) {
  const session = await getServerSession();
  const body = await request.json();
  if (session?.user?.id !== body.authorId) return new Response(null, { status: 403 });
  await prisma.draft.deleteMany({ where: { authorId: body.authorId } });
  return Response.json({});
}
