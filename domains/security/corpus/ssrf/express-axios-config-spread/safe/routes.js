const router = require("express").Router();
const client = require("./client");

router.post("/hooks/check", (req, res, next) => {
  client
    .send({ url: `https://hooks.example.com/check/${encodeURIComponent(req.body.endpoint)}`, data: { ping: true } })
    .then((reply) => res.json({ status: reply.status }))
    .catch(next);
});

module.exports = router;
