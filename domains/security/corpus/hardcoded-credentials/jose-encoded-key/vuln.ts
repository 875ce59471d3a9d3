import { jwtVerify } from "jose";

const material = new TextEncoder().encode("seventeen blue kettles");

export async function subjectOf(cookie: string) {
  const { payload } = await jwtVerify(cookie, material);
  return payload.sub;
}
