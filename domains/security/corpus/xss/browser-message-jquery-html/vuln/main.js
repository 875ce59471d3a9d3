import { StatusBar } from "./status-bar.js";

const bar = new StatusBar("#status");

window.onmessage = function ({ data }) {
  bar.show(data.status);
};
