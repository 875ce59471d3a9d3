import { HttpService } from "@nestjs/axios";
import { Controller, Get, Headers } from "@nestjs/common";

@Controller("usage")
export class UsageController {
  constructor(private readonly http: HttpService) {}

  @Get()
  usage(@Headers("x-tenant") tenant: string) {
    return this.http.get(`https://api.example.com/usage?tenant=${tenant}`);
  }
}
