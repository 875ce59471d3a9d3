const crypto = require("crypto");

const pem = "-----BEGIN PRIVATE KEY-----\nJ/+EMYWHMSqgU1JPZuQlShB5gaChygjehXNduwMM//UGPMra4TY52ZABS+FzJ1Vf\nyiozFlYbRNj0GxmbJAJgVnyg9KtvgE9jyS+GgSwttj8jqIMtSYJQP0UOPXkm7K1H\n-----END PRIVATE KEY-----";

module.exports = (payload) => crypto.sign("sha256", Buffer.from(payload), pem);
