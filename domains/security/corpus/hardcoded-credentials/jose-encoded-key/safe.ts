import { jwtVerify } from "jose";

const material = new TextEncoder().encode(process.env.COOKIE_MATERIAL);

export async function subjectOf(cookie: string) {
  const { payload } = await jwtVerify(cookie, material);
  return payload.sub;
}
