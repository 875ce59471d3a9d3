const Router = require("@koa/router");
const md5 = require("md5");

const router = new Router();

router.put("/password", async (ctx) => {
  ctx.state.user.password = md5(ctx.request.body.password);
  await ctx.state.user.save();
  ctx.status = 204;
});

module.exports = router;
