export const QUOTED = /^"(?:\\.|[^"])*"$/;
