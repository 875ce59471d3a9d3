import { Body, Controller, Post, UnauthorizedException, UseGuards } from "@nestjs/common";
import { ThrottlerGuard } from "@nestjs/throttler";
import * as bcrypt from "bcrypt";
import { digestOf } from "@acme/accounts";

@Controller("auth")
export class AuthController {
  @UseGuards(ThrottlerGuard)
  @Post("login")
  async login(@Body() body) {
    if (!(await bcrypt.compare(body.password, await digestOf(body.email)))) throw new UnauthorizedException();
    return {};
  }
}
