import { execa } from "execa";
import type { FastifyInstance } from "fastify";

export default async function containers(scope: FastifyInstance) {
  scope.get<{ Params: { name: string } }>("/:name/logs", async ({ params }) => {
    const { stdout } = await execa(`docker logs -- ${params.name}`, { shell: true });
    return { stdout };
  });
}
