const crypto = require("node:crypto");

exports.seal = function (plain) {
  const material = Buffer.from(Array.from({ length: 32 }, () => Math.floor(Math.random() * 256)));
  const iv = crypto.randomBytes(12);
  const cipher = crypto.createCipheriv("aes-256-gcm", material, iv);
  return { material, iv, sealed: Buffer.concat([cipher.update(plain), cipher.final()]), tag: cipher.getAuthTag() };
};
