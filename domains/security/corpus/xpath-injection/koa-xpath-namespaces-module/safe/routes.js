const Router = require("@koa/router");
const { field } = require("./feed");

const router = new Router();

router.get("/feed", (ctx) => {
  const name = ctx.query.field;
  if (!["title", "updated"].includes(name)) {
    ctx.throw(400);
  }
  ctx.body = { values: field(name) };
});

module.exports = router;
