const Table = require("./table");

module.exports = class Articles extends Table {
  constructor() {
    super("articles");
  }

  tagged(tag) {
    return this.matching("tag", tag.toLowerCase());
  }
};
