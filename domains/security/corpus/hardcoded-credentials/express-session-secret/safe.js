const express = require("express");
const sessions = require("express-session");

const app = express();
app.use(sessions({ secret: process.env.SESSION_SECRET, resave: false, saveUninitialized: false }));
app.listen(3000);
