const fs = require("fs");
const { DOMParser } = require("@xmldom/xmldom");
const xpath = require("xpath");

const select = xpath.useNamespaces({ atom: "http://www.w3.org/2005/Atom" });
const feed = new DOMParser().parseFromString(fs.readFileSync("feed.xml", "utf8"), "text/xml");

function field(name) {
  return select("//atom:entry/atom:" + name, feed).map(String);
}

module.exports = { field };
