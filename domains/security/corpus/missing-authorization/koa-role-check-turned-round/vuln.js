const Koa = require("koa");
const Router = require("@koa/router");
const { PrismaClient } = require("@prisma/client");

const router = new Router();
const prisma = new PrismaClient();

async function restricted(ctx, next) {
  if (ctx.state.user.isAdmin) ctx.throw(403);
  await next();
}

router.delete("/plans/:id", restricted, async (ctx) => {
  await prisma.plan.delete({ where: { id: ctx.params.id } });
  ctx.status = 204;
});

new Koa().use(router.routes());
