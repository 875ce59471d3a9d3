import { Controller, Get, Query } from "@nestjs/common";
import { Directory } from "./directory";

@Controller("staff")
export class StaffController {
  constructor(private readonly directory: Directory) {}

  @Get()
  find(@Query() query: { mail: string }) {
    return this.directory.byMail(query.mail);
  }
}
