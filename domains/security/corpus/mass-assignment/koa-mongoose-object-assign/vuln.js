const Router = require("@koa/router");
const mongoose = require("mongoose");

const Account = mongoose.model("Account", new mongoose.Schema({ city: String, credit: Number }));
const router = new Router();

router.patch("/account", async (ctx) => {
  const account = await Account.findById(ctx.state.accountId);
  Object.assign(account, ctx.request.body);
  await account.save();
  ctx.status = 204;
});

module.exports = router;
