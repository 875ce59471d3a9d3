import * as cp from "child_process";

export class Snapshots {
  private readonly volume: string;

  constructor({ volume }: { volume: string }) {
    this.volume = volume;
  }

  list(): Promise<string[]> {
    return new Promise((resolve, reject) => {
      cp.exec(["zfs", "list", "-H", this.volume].join(" "), (error, output) =>
        error ? reject(error) : resolve(output.split("\n")),
      );
    });
  }
}
