import { Pool } from "pg";
import { z } from "zod";
import { readBody } from "../../../lib/body";

const pool = new Pool();

export async function POST(request: Request) {
  const { body, error } = await readBody(request, z.object({ sort: z.enum(["title", "starts_at"]) }));
  if (error) {
    return error;
  }
  const { rows } = await pool.query(`SELECT title FROM talks ORDER BY ${body.sort}`);
  return Response.json(rows);
}
