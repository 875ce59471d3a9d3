const ALPHABET = "0123456789abcdef";

export function randomText(length: number): string {
  let text = "";
  for (let i = 0; i < length; i++) {
    text += ALPHABET[Math.floor(Math.random() * 16)];
  }
  return text;
}
