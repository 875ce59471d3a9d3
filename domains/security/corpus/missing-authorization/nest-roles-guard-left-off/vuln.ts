import { CanActivate, Controller, Delete, ExecutionContext, Post, UseGuards } from "@nestjs/common";
import { AuthGuard } from "@nestjs/passport";
import { PrismaClient } from "@prisma/client";

const prisma = new PrismaClient();

class Elevated implements CanActivate {
  canActivate(context: ExecutionContext) {
    return context.switchToHttp().getRequest().user.role === "admin";
  }
}

@UseGuards(AuthGuard("jwt"))
@Controller("admin/queues")
export class QueuesController {
  @UseGuards(Elevated)
  @Post("pause")
  pause() {
    return prisma.queue.updateMany({ data: { paused: true } });
  }

  @Delete("all")
  clear() {
    return prisma.queue.deleteMany();
  }
}
