import http from "node:http";
import inspector from "node:inspector";

inspector.open(9229, "0.0.0.0");

http.createServer((req, res) => res.end("ok")).listen(8080);
