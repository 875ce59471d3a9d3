import * as cp from "child_process";

export class Snapshots {
  private readonly volume: string;

  constructor({ volume }: { volume: string }) {
    this.volume = volume;
  }

  list(): Promise<string[]> {
    return new Promise((resolve, reject) => {
      cp.execFile("zfs", ["list", "-H", this.volume], (error, output) =>
        error ? reject(error) : resolve(output.split("\n")),
      );
    });
  }
}
