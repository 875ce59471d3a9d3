const express = require("express");

const app = express();

app.get("/radio/:station", (req, res) => {
  const station = req.params.station.trim();
  if (!/^[\w -]+$/.test(station)) {
    res.sendStatus(400);
  }
  req.socket.write("HTTP/1.0 200 OK\r\nicy-name: " + station + "\r\n\r\n");
});
