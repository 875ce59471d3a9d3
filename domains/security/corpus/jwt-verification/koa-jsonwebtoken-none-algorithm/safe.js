const { verify } = require("jsonwebtoken");
const Koa = require("koa");

const app = new Koa();

app.use((ctx, next) => {
  ctx.state.user = verify(ctx.get("x-token"), process.env.JWT_SECRET, { algorithms: ["HS256"] });
  return next();
});
