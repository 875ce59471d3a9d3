const { EventEmitter } = require("events");
const ejs = require("ejs");

const cards = new EventEmitter();
const printQueue = [];

cards.on("ordered", ({ greeting }) => {
  printQueue.push(ejs.render("Dear <%= to %>, <%= greeting %>", { to: "Ada", greeting }));
});

module.exports = cards;
