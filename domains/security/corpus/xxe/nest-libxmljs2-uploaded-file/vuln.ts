import { Controller, Post, UploadedFile, UseInterceptors } from "@nestjs/common";
import { FileInterceptor } from "@nestjs/platform-express";
import * as libxml from "libxmljs2";

@Controller("tracks")
export class TracksController {
  @Post()
  @UseInterceptors(FileInterceptor("gpx"))
  upload(@UploadedFile() file: Express.Multer.File) {
    const track = libxml.parseXmlString(file.buffer.toString("utf8"), { noent: true });
    return { points: track.find("//trkpt").length };
  }
}
