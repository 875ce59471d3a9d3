import { Controller, Delete, Logger, Param } from "@nestjs/common";

@Controller("seats")
export class SeatsController {
  private readonly logger = new Logger("Seats");

  @Delete(":id")
  release(@Param("id") id: string) {
    this.logger.log(`released seat ${id}`);
  }
}
