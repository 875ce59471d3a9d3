import { writeFile } from "node:fs/promises";
import { basename } from "node:path";

export async function POST(request: Request) {
  const form = await request.formData();
  const file = form.get("file") as File;
  await writeFile(`public/${basename(file.name)}`, Buffer.from(await file.arrayBuffer()));
  return Response.json({});
}
