import { NextRequest, NextResponse } from "next/server";
import { prisma } from "@/lib/prisma";

export async function GET(request: NextRequest) {
  const brand = request.nextUrl.searchParams.get("brand");
  const products = await prisma.$queryRawUnsafe(`SELECT id, name FROM "Product" WHERE brand = '${brand}'`);
  return NextResponse.json(products);
}
