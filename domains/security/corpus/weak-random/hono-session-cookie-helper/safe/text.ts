const ALPHABET = "0123456789abcdef";

export function randomText(length: number): string {
  let text = "";
  for (let i = 0; i < length; i++) {
    text += ALPHABET[crypto.getRandomValues(new Uint8Array(1))[0] % 16];
  }
  return text;
}
