import { z } from "zod";
import { prisma } from "./db";

export const Basket = z.array(z.object({ sku: z.string(), cents: z.number().int().positive() })).max(50);

export async function totalOf(basket: z.infer<typeof Basket>): Promise<number> {
  let total = 0;
  for (const line of basket) {
    const product = await prisma.product.findUniqueOrThrow({ where: { sku: line.sku } });
    total += product.cents + product.shippingCents;
  }
  return total;
}
