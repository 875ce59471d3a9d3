module.exports = {
  lifetime: "15m",
  seal: process.env.TOKEN_SEAL,
};
