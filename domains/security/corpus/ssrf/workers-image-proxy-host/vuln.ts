export default {
  async fetch(request: Request): Promise<Response> {
    const image = new URL(new URL(request.url).searchParams.get("src")!);
    return fetch(image, { redirect: "manual" });
  },
} satisfies ExportedHandler;
