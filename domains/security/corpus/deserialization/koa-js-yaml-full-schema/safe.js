const Router = require("@koa/router");
const yaml = require("js-yaml");

const router = new Router();

router.post("/pipelines", (ctx) => {
  const pipeline = yaml.load(ctx.request.body.source, { schema: yaml.JSON_SCHEMA });
  ctx.body = { steps: pipeline.steps.length };
});

module.exports = router;
