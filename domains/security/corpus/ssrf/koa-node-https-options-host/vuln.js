const https = require("https");
const Koa = require("koa");

const app = new Koa();

app.use((ctx) => {
  const { mirror } = ctx.query;
  https.get({ hostname: mirror, path: "/refresh" }, (reply) => reply.resume());
  ctx.status = 202;
});
