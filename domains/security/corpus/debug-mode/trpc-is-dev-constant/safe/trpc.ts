import { initTRPC } from "@trpc/server";
import { DEVELOPMENT } from "./flags";

export const t = initTRPC.create({ isDev: DEVELOPMENT });
