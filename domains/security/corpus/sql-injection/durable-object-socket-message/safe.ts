import { DurableObject } from "cloudflare:workers";

export class Room extends DurableObject {
  async webSocketMessage(socket: WebSocket, message: string) {
    this.ctx.storage.sql.exec(`INSERT INTO chat (line) VALUES (?)`, message);
    socket.send("stored");
  }
}
