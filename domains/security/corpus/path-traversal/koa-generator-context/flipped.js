const fs = require("fs");
const path = require("path");
const koa = require("koa");

const app = koa();
const ROOT = path.resolve("public");

app.use(function* () {
  const file = path.join(ROOT, decodeURIComponent(this.path));
  if (file.startsWith(ROOT + path.sep)) {
    this.status = 400;
    return;
  }
  this.body = fs.createReadStream(file);
});
