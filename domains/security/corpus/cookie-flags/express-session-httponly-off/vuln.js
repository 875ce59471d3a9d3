const express = require("express");
const session = require("express-session");

const app = express();

app.use(session({ secret: process.env.SESSION_SECRET, cookie: { secure: true, httpOnly: false } }));
