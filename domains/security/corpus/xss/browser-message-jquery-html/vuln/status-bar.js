import $ from "jquery";

export class StatusBar {
  #element;

  constructor(selector) {
    this.#element = $(selector);
  }

  show(status) {
    this.#element.html(status);
  }
}
