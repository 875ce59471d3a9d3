const crypto = require("crypto");

exports.encrypt = (key, record) => {
  const iv = crypto.randomBytes(12);
  const cipher = crypto.createCipheriv("aes-256-gcm", key, iv);
  return { iv, data: Buffer.concat([cipher.update(record), cipher.final()]), tag: cipher.getAuthTag() };
};
