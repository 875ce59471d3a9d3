import { random } from "lodash";

export function challenge(phone: string) {
  return { phone, otp: random(100000, 999999), expires: Date.now() + 300_000 };
}
