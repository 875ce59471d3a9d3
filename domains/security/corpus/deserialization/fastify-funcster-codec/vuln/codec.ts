import funcster from "funcster";

export default {
  decode(text: string): { step: number } {
    return funcster.deepDeserialize(JSON.parse(text));
  },
};
