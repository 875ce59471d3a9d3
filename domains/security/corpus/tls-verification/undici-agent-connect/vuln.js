const { Agent, setGlobalDispatcher } = require("undici");

setGlobalDispatcher(new Agent({ connect: { timeout: 5000, rejectUnauthorized: false } }));
