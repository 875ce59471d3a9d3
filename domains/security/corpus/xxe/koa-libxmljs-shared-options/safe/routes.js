const Router = require("@koa/router");
const { parseXml } = require("libxmljs2");
const { XML_OPTIONS } = require("./settings");

const router = new Router();

router.post("/saml", (ctx) => {
  const assertion = parseXml(Buffer.from(ctx.request.body.SAMLResponse, "base64").toString(), XML_OPTIONS);
  ctx.body = { root: assertion.root().name() };
});

module.exports = router;
