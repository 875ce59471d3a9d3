const express = require("express");
const sessions = require("express-session");

const app = express();
app.use(sessions({ secret: "plum jam on toast", resave: false, saveUninitialized: false }));
app.listen(3000);
