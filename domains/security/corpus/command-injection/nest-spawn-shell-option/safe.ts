import { spawn } from "node:child_process";
import { Body, Controller, Post } from "@nestjs/common";

class LabelDto {
  title!: string;
}

@Controller("labels")
export class LabelsController {
  @Post()
  print(@Body() label: LabelDto) {
    const job = spawn("lp", ["-t", label.title, "/srv/labels/blank.pdf"]);
    return { pid: job.pid };
  }
}
