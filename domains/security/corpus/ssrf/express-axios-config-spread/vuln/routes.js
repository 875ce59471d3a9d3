const router = require("express").Router();
const client = require("./client");

router.post("/hooks/check", (req, res, next) => {
  client
    .send({ url: req.body.endpoint, data: { ping: true } })
    .then((reply) => res.json({ status: reply.status }))
    .catch(next);
});

module.exports = router;
