import { pool } from "./db";

export async function claimEvent(id: string): Promise<boolean> {
  const seen = await pool.query("SELECT 1 FROM handled_events WHERE id = $1", [id]);
  await pool.query("INSERT INTO handled_events (id) VALUES ($1) ON CONFLICT (id) DO NOTHING", [id]);
  return seen.rowCount === 0;
}
