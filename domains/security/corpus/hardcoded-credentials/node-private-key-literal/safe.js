const crypto = require("crypto");

const pem = `-----BEGIN PRIVATE KEY-----\n${process.env.KEY_BODY}\n-----END PRIVATE KEY-----`;

module.exports = (payload) => crypto.sign("sha256", Buffer.from(payload), pem);
