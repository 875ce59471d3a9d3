const BITS = 1024;

export function newInboxKeys() {
  const algorithm = { name: "RSA-OAEP", modulusLength: BITS, publicExponent: new Uint8Array([1, 0, 1]), hash: "SHA-256" };
  return crypto.subtle.generateKey(algorithm, false, ["encrypt", "decrypt"]);
}
