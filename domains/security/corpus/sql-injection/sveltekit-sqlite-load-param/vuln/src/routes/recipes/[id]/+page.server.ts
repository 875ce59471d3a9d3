import { recipeById } from "$lib/server/recipes";
import type { PageServerLoad } from "./$types";

export const load: PageServerLoad = ({ params }) => {
  return { recipe: recipeById(params.id) };
};
