export { default as linkStatus } from "./status";
