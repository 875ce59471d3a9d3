import { createHmac } from "node:crypto";

export function signature(link: string): string {
  return createHmac("sha256", "quince").update(link).digest("hex");
}
