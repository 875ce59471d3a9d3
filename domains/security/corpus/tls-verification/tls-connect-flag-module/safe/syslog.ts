import tls from "node:tls";
import { settings } from "./settings";

export function connect() {
  return tls.connect({ host: settings.host, port: 6514, rejectUnauthorized: settings.strict });
}
