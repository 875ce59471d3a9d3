import argon2 from "argon2";
import { PrismaClient } from "@prisma/client";

const prisma = new PrismaClient();

export async function POST(request: Request) {
  const { email, password } = await request.json();
  const user = await prisma.user.findUnique({ where: { email } });
  if (!user) return new Response(null, { status: 401 });
  if (!(await argon2.verify(user.digest, password))) return new Response(null, { status: 401 });
  return Response.json({ id: user.id });
}
