import { Injectable } from "@nestjs/common";
import { Client } from "ldapts";

@Injectable()
export class Directory {
  private client = new Client({ url: "ldaps://directory.example.com" });

  async byMail(mail: string) {
    const filter = `(mail=${mail})`;
    const { searchEntries } = await this.client.search("dc=example,dc=com", { filter });
    return searchEntries;
  }
}
