import { refusal } from "../../../../lib/teams";
import { getServerSession } from "next-auth";
import { PrismaClient } from "@prisma/client";

const prisma = new PrismaClient();

export async function GET(request: Request, { params }) {
  return (await refusal(params.teamId)) ?? Response.json(await prisma.note.findMany({ where: { teamId: params.teamId } }));
}

export async function PUT(request: Request, { params }) {
  return (await refusal(params.teamId)) ?? Response.json(await prisma.team.update({ where: { id: params.teamId }, data: {} }));
}

export async function DELETE(request: Request, { params }) {
  return (await refusal(params.teamId)) ?? Response.json(await prisma.team.delete({ where: { id: params.teamId } }));
}

export async function POST(request: Request, { params }) {
  const refused = await refusal(params.teamId);
  if (refused) return refused;
  return Response.json(await prisma.note.create({ data: { teamId: params.teamId } }));
}
