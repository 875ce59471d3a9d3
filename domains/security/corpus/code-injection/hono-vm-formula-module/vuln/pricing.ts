import vm from "node:vm";

export function evaluate(formula: string, quantity: number): number {
  return vm.runInNewContext(formula, { quantity });
}
