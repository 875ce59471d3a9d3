import { createHmac } from "node:crypto";

export function signature(link: string): string {
  return createHmac("sha256", process.env.LINK_KEY!).update(link).digest("hex");
}
