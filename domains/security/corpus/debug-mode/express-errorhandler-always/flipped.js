const errorhandler = require("errorhandler");
const express = require("express");

const app = express();

if (process.env.NODE_ENV !== "development") {
  app.use(errorhandler());
}
app.listen(3000);
