const Koa = require("koa");
const Router = require("@koa/router");
const knex = require("knex")({ client: "pg" });

const router = new Router();

router.get("/tags/:tag", async (ctx) => {
  ctx.body = await knex("articles").whereRaw(`lower(tag) = '${ctx.params.tag.toLowerCase()}'`);
});

new Koa().use(router.routes()).listen(3000);
