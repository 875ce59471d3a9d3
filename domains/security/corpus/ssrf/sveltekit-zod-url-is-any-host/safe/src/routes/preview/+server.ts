import { json } from "@sveltejs/kit";
import { z } from "zod";
import type { RequestHandler } from "./$types";

const Preview = z.object({ feed: z.enum(["https://example.com/news.xml", "https://example.com/jobs.xml"]) });

export const POST: RequestHandler = async ({ request }) => {
  const { feed } = Preview.parse(await request.json());
  const response = await fetch(feed);
  return json({ text: await response.text() });
};
