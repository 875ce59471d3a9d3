export default {
  async fetch(request, env) {
    try {
      return Response.json(await env.DB.prepare("SELECT count(*) AS n FROM visits").first());
    } catch (error) {
      return new Response("Try again later", { status: 500 });
    }
  },
};
