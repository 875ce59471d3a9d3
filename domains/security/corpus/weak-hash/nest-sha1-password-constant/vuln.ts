import { createHash } from "node:crypto";
import { Injectable } from "@nestjs/common";

const ALGORITHM = "sha1";

@Injectable()
export class Credentials {
  protect(user: { password: string; salt: string }) {
    return { passwordHash: createHash(ALGORITHM).update(user.salt).update(user.password).digest("hex") };
  }
}
