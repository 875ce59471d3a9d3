import Router from "@koa/router";

export const router = new Router();

router.post("/jobs", async (ctx) => {
  const { runner } = ctx.request.body as { runner: string };
  const job = await import(runner === "nightly" ? "@acme/nightly" : "@acme/hourly");
  await job.start();
  ctx.status = 202;
});
