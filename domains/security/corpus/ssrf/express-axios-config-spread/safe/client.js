const axios = require("axios");

module.exports = {
  send(options) {
    return axios({ method: "post", timeout: 5000, ...options });
  },
};
