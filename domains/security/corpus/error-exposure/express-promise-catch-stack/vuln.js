const express = require("express");
const knex = require("knex")({ client: "pg" });

const app = express();

app.get("/plans", (req, res) => {
  knex("plans")
    .then((plans) => res.json(plans))
    .catch((error) => res.status(500).send(error.stack));
});
