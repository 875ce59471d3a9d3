export function occurrences({ text, word }: { text: string; word: string }): number {
  return text.match(RegExp(word, "g"))?.length ?? 0;
}
