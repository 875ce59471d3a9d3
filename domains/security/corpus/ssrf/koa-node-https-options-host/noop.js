const https = require("https");
const Koa = require("koa");

const app = new Koa();

app.use((ctx) => {
  const { mirror } = ctx.query;
  if (mirror !== "eu.example.com" && mirror !== "us.example.com") {
    ctx.status = 400;
    ctx.body = "unknown mirror";
  }
  https.get({ hostname: mirror, path: "/refresh" }, (reply) => reply.resume());
  ctx.status = 202;
});
