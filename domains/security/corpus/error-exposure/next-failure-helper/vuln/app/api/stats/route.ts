import { Pool } from "pg";
import { failure } from "../../../lib/responses";

const pool = new Pool();

export async function GET() {
  try {
    return Response.json((await pool.query("SELECT count(*) FROM orders")).rows);
  } catch (error) {
    return failure(error as Error);
  }
}
