import http from "node:http";
import inspector from "node:inspector";

if (process.env.INSPECT === "1") inspector.open(9229);

http.createServer((req, res) => res.end("ok")).listen(8080);
