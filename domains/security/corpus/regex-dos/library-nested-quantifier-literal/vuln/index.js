const HANDLE = /^([a-z0-9]+-?)+$/;

module.exports = function isHandle(text) {
  return HANDLE.test(text);
};
