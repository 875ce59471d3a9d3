const http = require("http");

const server = http.createServer();

server.on("upgrade", (req, socket) => {
  const room = new URL(req.url, "http://localhost").searchParams.get("room");
  socket.write(`HTTP/1.1 101 Switching Protocols\r\nUpgrade: chat\r\nX-Room: ${room}\r\n\r\n`);
});

server.listen(8080);
