import { fingerprint } from "./digest";

export default {
  async fetch(request: Request, env: { KEYS: KVNamespace }) {
    const { apiToken } = await request.json<{ apiToken: string }>();
    await env.KEYS.put("admin", JSON.stringify({ tokenHash: await fingerprint(apiToken) }));
    return new Response(null, { status: 204 });
  },
};
