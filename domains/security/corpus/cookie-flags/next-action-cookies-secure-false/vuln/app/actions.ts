"use server";

import { cookies } from "next/headers";

export async function startSession() {
  const jar = await cookies();
  jar.set("session", crypto.randomUUID(), { httpOnly: true, secure: false });
}
