import { initTRPC } from "@trpc/server";
import { z } from "zod";
import { occurrences } from "./text";

const t = initTRPC.create();

export const router = t.router({
  count: t.procedure.input(z.object({ text: z.string(), word: z.string() })).mutation(({ input }) => occurrences(input)),
});
