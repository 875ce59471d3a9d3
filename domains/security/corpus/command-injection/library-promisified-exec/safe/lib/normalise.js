"use strict";

const childProcess = require("child_process");
const util = require("util");

const run = util.promisify(childProcess.execFile);

module.exports = async function normalise(track, options = {}) {
  const level = Number(options.level || -1);
  const { stdout } = await run("sox", [track, "-n", "norm", String(level), "stat"]);
  return stdout.trim();
};
