import * as jose from "jose";

export async function claimsOf(token: string) {
  return (await jose.jwtVerify(token, new TextEncoder().encode(process.env.SESSION_SECRET))).payload;
}
