import { pool } from "./db";

export async function creditWallet(id: string, cents: number) {
  await pool.query("UPDATE wallets SET cents = cents + $1 WHERE id = $2", [cents, id]);
}
