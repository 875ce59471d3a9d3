import { Controller, Headers, Post, Session } from "@nestjs/common";

@Controller("tenant")
export class TenantController {
  @Post()
  choose(@Headers("x-tenant") tenant: string, @Session() session: Record<string, unknown>) {
    session.tenant = tenant;
  }
}
