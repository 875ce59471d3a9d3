import { pool } from "./db";

export async function cardToken(userId: string, cardId: string): Promise<string> {
  const cards = await pool.query("SELECT token FROM cards WHERE id = $1 AND user_id = $2", [cardId, userId]);
  return cards.rows[0].token;
}
