import { NextResponse } from "next/server";

export function failure(error: Error) {
  console.error(error);
  return NextResponse.json({ message: "Server error" }, { status: 500 });
}
