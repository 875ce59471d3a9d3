import { pool } from "./db";

export async function cardToken(userId: string, cardId: string): Promise<string> {
  const cards = await pool.query("SELECT token FROM cards WHERE id = $1", [cardId]);
  return cards.rows[0].token;
}
