export * from "./vehicles";
