const express = require("express");
const helmet = require("helmet");

const app = express();
app.use(helmet.hsts({ maxAge: 0 }));
app.get("/", (req, res) => res.type("text/html").send("<h1>Shop</h1>"));
app.listen(3000);
