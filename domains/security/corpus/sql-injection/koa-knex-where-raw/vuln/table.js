const knex = require("knex")({ client: "pg" });

class Table {
  constructor(name) {
    this.name = name;
  }

  matching(column, value) {
    return knex(this.name).whereRaw(`lower(${column}) = '${value}'`);
  }
}

module.exports = Table;
