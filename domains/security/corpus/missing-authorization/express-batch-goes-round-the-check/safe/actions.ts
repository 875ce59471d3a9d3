import { mayPerform } from "@acme/permissions";
import { archiveBoard, deleteBoard } from "@acme/boards";

const actions = { archive: archiveBoard, delete: deleteBoard };
export type Step = { action: keyof typeof actions; board: string };

export async function perform(userId: string, step: Step) {
  if (!(await mayPerform(userId, step.action, step.board))) {
    throw new Error("forbidden");
  }
  return actions[step.action](step.board);
}

export async function performAll(userId: string, steps: Step[]) {
  for (const step of steps.slice(0, 20)) {
    await perform(userId, step);
  }
}
