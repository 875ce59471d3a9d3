const Router = require("@koa/router");

const router = new Router();
const PAGES = new RegExp("^\\d+(,\\d+)*$");

router.get("/print", (ctx) => {
  ctx.body = { valid: PAGES.exec(ctx.query.pages) !== null };
});

module.exports = router;
