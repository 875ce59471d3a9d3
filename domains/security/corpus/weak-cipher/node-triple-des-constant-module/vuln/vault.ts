import { createCipheriv, randomBytes } from "node:crypto";
import { CIPHER, IV_BYTES } from "./constants";

export function cipherFor(key: Buffer) {
  const iv = randomBytes(IV_BYTES);
  return { iv, cipher: createCipheriv(CIPHER, key, iv) };
}
