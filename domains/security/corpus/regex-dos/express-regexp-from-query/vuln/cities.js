const NAMES = ["Lisbon", "Lima", "Oslo"];

class Cities {
  static startingWith(prefix) {
    const pattern = new RegExp("^" + prefix, "i");
    return NAMES.filter((name) => pattern.test(name));
  }
}

module.exports = { Cities };
