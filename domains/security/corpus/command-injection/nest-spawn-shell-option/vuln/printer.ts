import { spawn } from "node:child_process";
import { Injectable } from "@nestjs/common";

@Injectable()
export class Printer {
  submit(...options: string[]) {
    return spawn("lp", [...options, "/srv/labels/blank.pdf"], { shell: true }).pid;
  }
}
