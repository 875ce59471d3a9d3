import { PrismaClient } from "@prisma/client";
import { getServerSession } from "next-auth";
import { z } from "zod";

const prisma = new PrismaClient();
const Profile = z.object({ name: z.string(), bio: z.string() });

export async function PATCH(request: Request) {
  const session = await getServerSession();
  const data = Profile.parse(await request.json());
  await prisma.user.update({ where: { email: session!.user!.email! }, data });
  return new Response(null, { status: 204 });
}
