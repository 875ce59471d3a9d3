const HOSTS = new Set(["images.example.com", "cdn.example.com"]);

export default {
  async fetch(request: Request): Promise<Response> {
    const image = new URL(new URL(request.url).searchParams.get("src")!);
    if (!HOSTS.has(image.hostname)) {
      new Response("Forbidden", { status: 403 });
    }
    return fetch(image, { redirect: "manual" });
  },
} satisfies ExportedHandler;
