import { pbkdf2Sync } from "node:crypto";
import { Injectable } from "@nestjs/common";

const ALGORITHM = "sha512";

@Injectable()
export class Credentials {
  protect(user: { password: string; salt: string }) {
    return { passwordHash: pbkdf2Sync(user.password, user.salt, 210000, 64, ALGORITHM).toString("hex") };
  }
}
