export function assignPath(form: Record<string, any>, path: string, value: unknown): void {
  const steps = path.split(".");
  let node = form;
  for (const step of steps.slice(0, -1)) {
    node = node[step] ??= {};
  }
  node[steps[steps.length - 1]] = value;
}
