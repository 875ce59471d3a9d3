import { sourceOf } from "./images";

export default {
  async fetch(request: Request): Promise<Response> {
    const image = sourceOf(request);
    return fetch(image, { redirect: "manual" });
  },
} satisfies ExportedHandler;
