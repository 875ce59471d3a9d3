import { pool } from "./db";

export async function claimEvent(id: string): Promise<boolean> {
  const added = await pool.query("INSERT INTO handled_events (id) VALUES ($1) ON CONFLICT (id) DO NOTHING", [id]);
  return added.rowCount === 1;
}
