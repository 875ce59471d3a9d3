import { writeFile } from "node:fs/promises";
import { join } from "node:path";

export async function store(name: string, content: Buffer) {
  await writeFile(join(process.cwd(), "uploads", name), content);
}
