const router = require("express").Router();
const cards = require("./cards");

router.post("/cards", (req, res) => {
  cards.emit("ordered", { greeting: req.body.greeting });
  res.sendStatus(202);
});

module.exports = router;
