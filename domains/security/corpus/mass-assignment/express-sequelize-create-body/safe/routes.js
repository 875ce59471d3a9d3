const router = require("express").Router();
const { Member } = require("./models");

router.post("/members", async (req, res) => {
  const member = await Member.create({ name: req.body.name });
  res.status(201).json({ id: member.id });
});

module.exports = router;
