import net from "node:net";

export function purge(tag: string): void {
  const connection = net.connect(6081, "cache.internal");
  connection.end(`PURGE / HTTP/1.1\r\nHost: shop\r\nX-Tag: ${tag.replace(/[\r\n]/g, "")}\r\n\r\n`);
}
