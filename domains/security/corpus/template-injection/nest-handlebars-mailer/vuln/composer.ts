import { Injectable } from "@nestjs/common";
import Handlebars from "handlebars";

@Injectable()
export class Composer {
  compose(name: string, footer: string): string {
    const template = Handlebars.compile(`Hello {{name}}. ${footer}`);
    return template({ name, footer });
  }
}
