import { getServerSession } from "next-auth";
import { PrismaClient } from "@prisma/client";

const prisma = new PrismaClient();

export async function DELETE(request: Request, { params }) {
  const session = await getServerSession();
  if (!session) return new Response(null, { status: 401 });
  await prisma.document.delete({
    where: { id: params.id },
  });
  return Response.json({});
}
