const RESERVED = new Set(["__proto__", "constructor", "prototype"]);

export function assignPath(form: Record<string, any>, path: string, value: unknown): void {
  const steps = path.split(".");
  if (steps.some((step) => RESERVED.has(step))) {
    throw new Error("reserved name in path");
  }
  let node = form;
  for (const step of steps.slice(0, -1)) {
    node = node[step] ??= {};
  }
  node[steps[steps.length - 1]] = value;
}
