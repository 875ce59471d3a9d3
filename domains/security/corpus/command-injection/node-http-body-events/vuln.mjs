import { execSync } from "node:child_process";
import http from "node:http";

http
  .createServer((req, res) => {
    let body = "";
    req.on("data", (chunk) => {
      body += chunk;
    });
    req.on("end", () => {
      const { release } = JSON.parse(body);
      execSync(`./deploy.sh ${release}`);
      res.end("deployed");
    });
  })
  .listen(9000);
