import { escapeRegExp } from "lodash";

export function occurrences({ text, word }: { text: string; word: string }): number {
  return text.match(RegExp(escapeRegExp(word), "g"))?.length ?? 0;
}
