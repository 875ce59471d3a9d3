const https = require("https");
const axios = require("axios");

const httpsAgent = new https.Agent({ keepAlive: true, rejectUnauthorized: true });

module.exports = axios.create({ baseURL: "https://erp.example.com", httpsAgent });
