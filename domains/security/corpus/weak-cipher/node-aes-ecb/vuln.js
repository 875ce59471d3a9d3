const crypto = require("crypto");

exports.encrypt = (key, record) => {
  const iv = null;
  const cipher = crypto.createCipheriv("aes-256-ecb", key, iv);
  return { iv, data: Buffer.concat([cipher.update(record), cipher.final()]) };
};
