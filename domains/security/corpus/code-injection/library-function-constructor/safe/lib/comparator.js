module.exports = function (field) {
  return (a, b) => a[field] - b[field];
};
