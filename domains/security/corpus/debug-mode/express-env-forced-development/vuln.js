const express = require("express");

const app = express();

app.set("env", "development");
app.listen(3000);
