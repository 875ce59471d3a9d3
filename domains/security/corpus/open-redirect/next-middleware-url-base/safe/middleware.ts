import { NextResponse, type NextRequest } from "next/server";

export function middleware(request: NextRequest) {
  const from = request.nextUrl.searchParams.get("from");
  if (from && request.cookies.has("session")) {
    return NextResponse.redirect(new URL(`/welcome?from=${encodeURIComponent(from)}`, "https://app.example.com"));
  }
  return NextResponse.next();
}
