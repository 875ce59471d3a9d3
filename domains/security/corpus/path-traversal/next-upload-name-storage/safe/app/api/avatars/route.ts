import { store } from "../../../lib/storage";

export async function POST(request: Request) {
  const upload = (await request.formData()).get("avatar") as File;
  await store(crypto.randomUUID(), Buffer.from(await upload.arrayBuffer()));
  return new Response(null, { status: 201 });
}
