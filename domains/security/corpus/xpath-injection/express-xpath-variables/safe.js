const fs = require("fs");
const { DOMParser } = require("@xmldom/xmldom");
const express = require("express");
const xpath = require("xpath");

const app = express();
const books = new DOMParser().parseFromString(fs.readFileSync("books.xml", "utf8"), "text/xml");

app.get("/books", (req, res) => {
  const titles = xpath.parse("//book[author=$author]/title").select({ node: books, variables: { author: req.query.author } });
  res.json(titles.map((title) => title.textContent));
});
