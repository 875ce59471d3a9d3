import { Injectable } from "@nestjs/common";
import { Client, EqualityFilter } from "ldapts";

@Injectable()
export class Directory {
  private client = new Client({ url: "ldaps://directory.example.com" });

  async byMail(mail: string) {
    const filter = new EqualityFilter({ attribute: "mail", value: mail });
    const { searchEntries } = await this.client.search("dc=example,dc=com", { filter });
    return searchEntries;
  }
}
