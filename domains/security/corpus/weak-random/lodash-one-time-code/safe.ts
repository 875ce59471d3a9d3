import { randomInt } from "node:crypto";

export function challenge(phone: string) {
  return { phone, otp: randomInt(100000, 999999), expires: Date.now() + 300_000 };
}
