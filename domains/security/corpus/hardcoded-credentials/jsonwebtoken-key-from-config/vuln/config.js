module.exports = {
  lifetime: "15m",
  seal: "marzipan",
};
