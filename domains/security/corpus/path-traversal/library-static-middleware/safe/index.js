var fs = require("fs");
var path = require("path");
var url = require("url");

module.exports = function assets(root) {
  return function (req, res, next) {
    var wanted = decodeURIComponent(url.parse(req.url).pathname);
    fs.readFile(path.join(root, path.basename(wanted)), function (error, content) {
      if (error) return next();
      res.end(content);
    });
  };
};
