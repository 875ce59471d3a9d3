export const QUOTED = /^"(?:\\.|[^"\\])*"$/;
