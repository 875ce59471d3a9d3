import { Injectable } from "@nestjs/common";
import { InjectRepository } from "@nestjs/typeorm";
import { Repository } from "typeorm";
import { Customer } from "./customer.entity";

@Injectable()
export class CustomersService {
  constructor(@InjectRepository(Customer) private readonly repository: Repository<Customer>) {}

  inCity(city: string) {
    return this.repository
      .createQueryBuilder("customer")
      .where(`customer.city = '${city}'`)
      .getMany();
  }
}
