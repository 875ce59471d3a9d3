const router = require("express").Router();
const { Member } = require("./models");

router.post("/members", async (req, res) => {
  const member = await Member.create(req.body);
  res.status(201).json({ id: member.id });
});

module.exports = router;
