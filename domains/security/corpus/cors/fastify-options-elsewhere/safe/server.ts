import cors from "@fastify/cors";
import Fastify from "fastify";
import { sharing } from "./sharing";

const server = Fastify();
server.register(cors, sharing);
