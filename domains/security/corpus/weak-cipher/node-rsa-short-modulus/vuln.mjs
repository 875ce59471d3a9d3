import { generateKeyPairSync } from "node:crypto";

export const signingKeys = generateKeyPairSync("rsa", { modulusLength: 1024 });
