function comparator(field) {
  return (a, b) => a[field] - b[field];
}

module.exports.sortBy = function (rows, field) {
  return rows.slice().sort(comparator(field));
};
