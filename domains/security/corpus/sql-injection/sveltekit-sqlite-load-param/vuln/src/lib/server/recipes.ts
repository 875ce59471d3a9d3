import Database from "better-sqlite3";

const db = new Database("recipes.db");

export function recipeById(id: string | number) {
  return db.prepare(`SELECT title, steps FROM recipes WHERE id = ${id}`).get();
}
