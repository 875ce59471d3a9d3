import { getServerSession } from "next-auth";
import { PrismaClient } from "@prisma/client";

const prisma = new PrismaClient();

export async function GET(request: Request) {
  const role = new URL(request.url).searchParams.get("role");
  if (role !== "admin") return new Response(null, { status: 403 });
  return Response.json(await prisma.order.findMany());
}
