const Router = require("@koa/router");
const logger = require("pino")();

const router = new Router();

router.post("/login", (ctx) => {
  const { email, password } = ctx.request.body;
  logger.info({ email }, "sign-in attempt");
  ctx.status = password ? 202 : 400;
});

module.exports = router;
