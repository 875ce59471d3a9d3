const Koa = require("koa");
const pug = require("pug");

const app = new Koa();

app.use(async (ctx) => {
  const html = pug.render("h1 Results for #{q}", { q: ctx.query.q });
  ctx.body = { html };
});
