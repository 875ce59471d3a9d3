const { sign } = require("jsonwebtoken");
const config = require("./config");

exports.issue = (id) => sign({ sub: id }, config.seal, { expiresIn: config.lifetime });
