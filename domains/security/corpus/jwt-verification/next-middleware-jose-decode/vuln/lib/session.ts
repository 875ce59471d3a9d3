import * as jose from "jose";

export async function claimsOf(token: string) {
  return jose.decodeJwt(token);
}
