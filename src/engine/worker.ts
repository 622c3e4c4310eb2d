import { noteGarbage } from './garbage.ts';
import { type Allowance, attempt, type Outcome, type Task } from './tasks.ts';

let lastInputBytes = 0;

/** A worker's entry point. It lets go of the last task's graph, which the server may have dropped since. */
export default function work(task: Task & Allowance): Outcome {
  noteGarbage(lastInputBytes);
  const { input } = task;
  lastInputBytes = 'members' in input ? 2 * (input.members.ids.byteLength + (input.pairs?.ids.byteLength ?? 0)) : 0;
  return attempt(task);
}
