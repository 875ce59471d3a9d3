const Koa = require("koa");
const Router = require("@koa/router");
const Articles = require("./articles");

const router = new Router();
const articles = new Articles();

router.get("/tags/:tag", async (ctx) => {
  ctx.body = await articles.tagged(ctx.params.tag);
});

new Koa().use(router.routes()).listen(3000);
