import { Controller, Get, Query } from "@nestjs/common";
import { CustomersService } from "./customers.service";

@Controller("customers")
export class CustomersController {
  constructor(private readonly customers: CustomersService) {}

  @Get()
  search(@Query("city") city: string) {
    return this.customers.inCity(city);
  }
}
