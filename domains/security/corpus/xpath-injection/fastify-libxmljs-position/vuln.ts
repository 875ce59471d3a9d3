import { readFileSync } from "node:fs";
import Fastify from "fastify";
import { parseXml } from "libxmljs2";

const server = Fastify();
const timetable = parseXml(readFileSync("timetable.xml", "utf8"));

server.get<{ Params: { n: string } }>("/stops/:n", async (request) => {
  const position = request.params.n;
  return { stop: timetable.get(`/line/stop[${position}]`)?.toString() };
});
