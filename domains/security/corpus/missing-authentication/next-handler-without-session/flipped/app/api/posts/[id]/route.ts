import { getServerSession } from "next-auth";
import { PrismaClient } from "@prisma/client";

const prisma = new PrismaClient();

export async function PUT(request: Request, { params }) {
  if (!(await getServerSession())) return new Response(null, { status: 401 });
  await prisma.post.update({ where: { id: params.id }, data: { hidden: true } });
  return Response.json({});
}

export async function DELETE(request: Request, { params }) {
  if (await getServerSession()) return new Response(null, { status: 401 });
  await prisma.post.delete({ where: { id: params.id } });
  return Response.json({});
}
