import argon2 from "argon2";
import { PrismaClient } from "@prisma/client";
import { ratelimit } from "@acme/limits";

const prisma = new PrismaClient();

export async function POST(request: Request) {
  const { email, password } = await request.json();
  const { success } = await ratelimit.limit(email);
  if (!success) return new Response(null, { status: 429 });
  const user = await prisma.user.findUnique({ where: { email } });
  if (!user || !(await argon2.verify(user.digest, password))) return new Response(null, { status: 401 });
  return Response.json({ id: user.id });
}
