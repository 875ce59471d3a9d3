import { Body, Controller, Post } from "@nestjs/common";
import { Printer } from "./printer";

class LabelDto {
  title!: string;
}

@Controller("labels")
export class LabelsController {
  constructor(private readonly printer: Printer) {}

  @Post()
  print(@Body() label: LabelDto) {
    return { pid: this.printer.submit("-t", label.title) };
  }
}
