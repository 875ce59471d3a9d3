const Router = require("@koa/router");
const mongoose = require("mongoose");
const pick = require("lodash/pick");

const Account = mongoose.model("Account", new mongoose.Schema({ city: String, credit: Number }));
const router = new Router();

router.patch("/account", async (ctx) => {
  const account = await Account.findById(ctx.state.accountId);
  Object.assign(account, pick(ctx.request.body, ["city"]));
  await account.save();
  ctx.status = 204;
});

module.exports = router;
