const http = require("http");
const url = require("url");
const log = require("log4js").getLogger("search");

http.createServer(function (req, res) {
  const term = String(url.parse(req.url, true).query.term);
  log.info("searched for " + term.replace(/\r|\n/g, " "));
  res.end();
}).listen(8080);
