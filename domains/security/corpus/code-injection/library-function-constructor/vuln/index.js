var comparator = require("./lib/comparator");

module.exports.sortBy = function (rows, field) {
  return rows.slice().sort(comparator(field));
};
