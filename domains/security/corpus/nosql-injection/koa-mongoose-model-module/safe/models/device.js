const mongoose = require("mongoose");

module.exports = mongoose.model("Device", new mongoose.Schema({ pairingCode: String, owner: String }));
