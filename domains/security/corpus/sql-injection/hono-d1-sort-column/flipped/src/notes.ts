export async function listNotes(db: D1Database, page: { sort: string; limit: number }) {
  const statement = db.prepare(`SELECT id, title FROM notes ORDER BY ${page.sort} LIMIT ?`);
  const { results } = await statement.bind(page.limit).all();
  return results;
}
