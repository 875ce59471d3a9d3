import { Body, Controller, Post } from "@nestjs/common";
import { Composer } from "./composer";

@Controller("campaigns")
export class CampaignsController {
  constructor(private composer: Composer) {}

  @Post("preview")
  preview(@Body("footer") footer: string) {
    return { text: this.composer.compose("Ada", footer) };
  }
}
