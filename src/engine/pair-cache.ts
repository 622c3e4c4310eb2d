import { countingSteps } from '../graph/all-pairs.ts';
import type { Budget } from './budget.ts';
import type { Memory, Resident } from './memory.ts';

const BYTES_PER_ENTRY = 8;
/** Of the memory budget. A cache that pushed out the snapshots would cost more than it saves. */
const LARGEST_SHARE = 0.5;

export async function degreesOf(resident: Resident, budget: Budget): Promise<Uint32Array> {
  resident.degrees ??= (await budget.run({ name: 'degrees', input: resident.graph, query: undefined })).value;
  return resident.degrees;
}

/** True once: when queries have spent on counting half of what it takes to count every pair. */
export function cacheFallsDue(resident: Resident, spentCounting: number): boolean {
  if (spentCounting === 0) return false;
  resident.spentCounting += spentCounting;
  resident.cacheAt ??= countingSteps(resident.graph) / 2;
  if (resident.spentCounting < resident.cacheAt) return false;
  resident.cacheAt = Infinity;
  return true;
}

export async function cachePairs(resident: Resident, memory: Memory, budget: Budget): Promise<void> {
  const degrees = await degreesOf(resident, budget);
  const bytes = resident.bytes + BYTES_PER_ENTRY * degrees.reduce((sum, degree) => sum + degree, 0);
  if (bytes > LARGEST_SHARE * memory.budget || !memory.holds(resident)) return;
  const { value: pairs } = await budget.run({ name: 'allPairs', input: resident.graph, query: degrees });
  if (!memory.holds(resident)) return;
  resident.graph = { ...resident.graph, pairs };
  resident.bytes = bytes;
  memory.keep(resident);
}
