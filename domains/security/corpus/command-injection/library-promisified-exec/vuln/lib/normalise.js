"use strict";

const childProcess = require("child_process");
const util = require("util");

const run = util.promisify(childProcess.exec);

module.exports = async function normalise(track, options = {}) {
  const level = Number(options.level || -1);
  const { stdout } = await run(util.format('sox "%s" -n norm %d stat', track, level));
  return stdout.trim();
};
