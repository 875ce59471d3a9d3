const Router = require("@koa/router");
const bcrypt = require("bcrypt");

const router = new Router();

router.put("/password", async (ctx) => {
  ctx.state.user.password = await bcrypt.hash(ctx.request.body.password, 12);
  await ctx.state.user.save();
  ctx.status = 204;
});

module.exports = router;
