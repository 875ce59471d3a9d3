const express = require("express");

const app = express();

app.set("env", process.env.NODE_ENV || "production");
app.listen(3000);
