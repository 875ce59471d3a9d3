export default {
  async fetch(request, env) {
    const slug = new URL(request.url).searchParams.get("slug");
    const link = await env.DB.prepare("SELECT hits FROM links WHERE slug = '" + slug + "'").first();
    return Response.json({ hits: link?.hits ?? 0 });
  },
};
