const express = require("express");

const router = express.Router();

router.get("/chart", function (req, res) {
  const options = eval("(" + req.query.options + ")");
  res.json({ width: options.width || 640 });
});

module.exports = router;
