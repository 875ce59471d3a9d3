const Koa = require("koa");
const logger = require("./logger");

const app = new Koa();

app.use(async (ctx, next) => {
  logger.info("campaign " + String(ctx.query.campaign));
  await next();
});
