import fs from "node:fs";
import path from "node:path";
import type { APIRoute } from "astro";

const DRAFTS = "/srv/drafts";

export const DELETE: APIRoute = async ({ url }) => {
  const draft = path.join(DRAFTS, url.searchParams.get("name") ?? "");
  await fs.promises.unlink(draft);
  return new Response(null, { status: 204 });
};
