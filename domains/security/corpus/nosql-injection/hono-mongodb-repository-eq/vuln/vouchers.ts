import type { Db } from "mongodb";

export class Vouchers {
  constructor(private db: Db) {}

  async redeem(code: string) {
    const result = await this.db.collection("vouchers").updateOne({ code }, { $set: { used: true } });
    return result.modifiedCount > 0;
  }
}
