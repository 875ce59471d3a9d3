const Router = require("@koa/router");
const Device = require("./models/device");

const router = new Router();

router.post("/devices/unpair", async (ctx) => {
  await Device.deleteMany({ pairingCode: ctx.request.body.code });
  ctx.status = 204;
});

module.exports = router;
