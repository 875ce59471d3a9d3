import { isOurs, sourceOf } from "./images";

export default {
  async fetch(request: Request): Promise<Response> {
    const image = sourceOf(request);
    if (!isOurs(image)) {
      return new Response("Forbidden", { status: 403 });
    }
    return fetch(image, { redirect: "manual" });
  },
} satisfies ExportedHandler;
