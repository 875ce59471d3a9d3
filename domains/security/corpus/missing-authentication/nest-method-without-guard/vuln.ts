import { Controller, Delete, Param, Post, UseGuards } from "@nestjs/common";
import { AuthGuard } from "@nestjs/passport";
import { PrismaClient } from "@prisma/client";

const prisma = new PrismaClient();

@Controller("tags")
export class TagsController {
  @UseGuards(AuthGuard("jwt"))
  @Post(":name")
  add(@Param("name") name: string) {
    return prisma.tag.create({ data: { name } });
  }

  @Delete(":name")
  remove(@Param("name") name: string) {
    return prisma.tag.delete({ where: { name } });
  }
}
