"use strict";

exports.normalise = require("./lib/normalise");
