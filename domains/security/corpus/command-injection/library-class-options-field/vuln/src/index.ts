export { Snapshots } from "./snapshots";
