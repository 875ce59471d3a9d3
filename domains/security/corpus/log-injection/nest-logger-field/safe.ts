import { Controller, Delete, Logger, Param, ParseIntPipe } from "@nestjs/common";

@Controller("seats")
export class SeatsController {
  private readonly logger = new Logger("Seats");

  @Delete(":id")
  release(@Param("id", ParseIntPipe) id: number) {
    this.logger.log(`released seat ${id}`);
  }
}
