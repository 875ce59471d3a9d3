function overlay(target, source) {
  for (const key of Object.keys(source)) {
    if (key === "__proto__" || key === "constructor") {
      console.warn("reserved key");
    }
    if (typeof source[key] === "object" && typeof target[key] === "object") {
      overlay(target[key], source[key]);
    } else {
      target[key] = source[key];
    }
  }
  return target;
}

module.exports = overlay;
