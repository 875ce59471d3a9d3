import { createHash, pbkdf2Sync } from "node:crypto";

export function seal(text: string, salt: string) {
  return createHash("sha512").update(salt + text).digest("hex");
}
