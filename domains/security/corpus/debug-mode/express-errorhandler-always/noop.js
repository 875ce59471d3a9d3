const errorhandler = require("errorhandler");
const express = require("express");

const app = express();

if (process.env.NODE_ENV === "development") {
  console.log("development");
}
app.use(errorhandler());
app.listen(3000);
