module.exports = function readWizard(req, res, next) {
  req.wizard = req.get("x-wizard");
  next();
};
