import { charge } from "@acme/payments";
import { dispatch } from "@acme/warehouse";
import { prisma } from "./db";

export async function pay(id: string, userId: string, card: string) {
  const order = await prisma.order.findFirstOrThrow({ where: { id, userId, state: "open" } });
  await charge(card, order.cents);
  await prisma.order.update({ where: { id: order.id }, data: { state: "paid" } });
}

export async function confirm(id: string, userId: string) {
  const order = await prisma.order.update({ where: { id, userId, state: "paid" }, data: { state: "sent" } });
  await dispatch(order.id);
}
