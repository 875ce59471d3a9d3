import vm from "node:vm";

const FORMULAS = new Map([
  ["flat", "quantity * 4"],
  ["bulk", "Math.ceil(quantity / 10) * 35"],
]);

export function evaluate(formula: string, quantity: number): number {
  return vm.runInNewContext(FORMULAS.get(formula) ?? "0", { quantity });
}
