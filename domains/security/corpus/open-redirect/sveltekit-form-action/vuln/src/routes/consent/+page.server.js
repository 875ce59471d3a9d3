import { redirect } from "@sveltejs/kit";

export const actions = {
  default: async ({ request }) => {
    const form = await request.formData();
    redirect(303, form.get("back"));
  },
};
