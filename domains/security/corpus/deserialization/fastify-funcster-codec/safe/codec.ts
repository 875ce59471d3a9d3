export default {
  decode(text: string): { step: number } {
    return JSON.parse(text);
  },
};
