import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Below this, a collection would cost more than the memory is worth. */
const WORTH_COLLECTING = 192 * 2 ** 20;

let collect: (() => void) | undefined;
let unreachableBytes = 0;

/** V8 does not feel the weight of shared buffers, so a thread would keep those it is done with for a long time. */
export function noteGarbage(bytes: number): void {
  unreachableBytes += bytes;
  if (unreachableBytes < WORTH_COLLECTING) return;
  unreachableBytes = 0;
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as () => void;
  }
  collect();
}
