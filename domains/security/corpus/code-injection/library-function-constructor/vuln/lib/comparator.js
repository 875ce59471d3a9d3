module.exports = function (field) {
  return new Function("a", "b", "return a." + field + " - b." + field);
};
