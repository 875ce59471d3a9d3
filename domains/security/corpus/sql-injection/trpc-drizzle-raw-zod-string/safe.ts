import { initTRPC } from "@trpc/server";
import { sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/node-postgres";
import { z } from "zod";

const t = initTRPC.create();
const db = drizzle(process.env.DATABASE_URL!);

export const router = t.router({
  leaderboard: t.procedure
    .input(z.object({ season: z.string(), metric: z.enum(["wins", "points"]) }))
    .query(({ input }) => {
      return db.execute(sql`SELECT name FROM players WHERE season = ${input.season} ORDER BY ${sql.raw(input.metric)}`);
    }),
});
