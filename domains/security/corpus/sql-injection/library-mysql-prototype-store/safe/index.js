var mysql = require("mysql");

function TicketStore(options) {
  this.connection = mysql.createConnection(options);
}

TicketStore.prototype.close = function (reference, done) {
  var statement = "UPDATE tickets SET open = 0 WHERE reference = " + mysql.escape(reference);
  this.connection.query(statement, done);
};

module.exports = TicketStore;
