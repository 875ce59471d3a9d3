import { NextResponse, type NextRequest } from "next/server";
import { claimsOf } from "./lib/session";

export async function middleware(request: NextRequest) {
  const claims = await claimsOf(request.cookies.get("session")?.value ?? "");
  return claims.sub ? NextResponse.next() : new NextResponse(null, { status: 401 });
}
