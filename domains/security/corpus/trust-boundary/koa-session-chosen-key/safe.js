const Router = require("@koa/router");

const router = new Router();

router.post("/dismiss", (ctx) => {
  ctx.session[ctx.query.banner === "cookies" ? "cookiesSeen" : "tourSeen"] = true;
  ctx.status = 204;
});

module.exports = router;
