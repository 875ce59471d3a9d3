import { NextResponse } from "next/server";

export function failure(error: Error) {
  console.error(error);
  return NextResponse.json({ message: "Server error", detail: error.stack }, { status: 500 });
}
