import { createHash, pbkdf2Sync } from "node:crypto";

export function seal(text: string, salt: string) {
  return pbkdf2Sync(text, salt, 600000, 64, "sha512").toString("hex");
}
