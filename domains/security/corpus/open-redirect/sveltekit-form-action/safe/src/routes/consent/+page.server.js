import { redirect } from "@sveltejs/kit";
import { fieldsOf } from "../../lib/forms.js";

export const actions = {
  default: async ({ request }) => {
    const { back } = await fieldsOf(request);
    redirect(303, `/articles/${encodeURIComponent(back)}`);
  },
};
