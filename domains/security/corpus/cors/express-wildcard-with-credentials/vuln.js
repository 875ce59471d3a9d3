const express = require("express");
const cors = require("cors");

const app = express();
const callers = ["https://shop.internal.net"];
app.use(cors({ origin: "*", credentials: true }));
