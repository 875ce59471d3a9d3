function comparator(field) {
  return new Function("a", "b", "return a." + field + " - b." + field);
}

module.exports.sortBy = function (rows, field) {
  return rows.slice().sort(comparator(field));
};
