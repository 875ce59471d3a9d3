import { Controller, Post, UploadedFile } from "@nestjs/common";
import { writeFileSync } from "node:fs";
import { extname } from "node:path";

@Controller("media")
export class MediaController {
  @Post()
  add(@UploadedFile() file) {
    writeFileSync(`media/${Date.now()}.dat`, file.buffer);
  }
}
