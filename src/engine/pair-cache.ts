import { countingSteps } from '../graph/all-pairs.ts';
import type { Budget } from './budget.ts';
import type { Memory, Resident } from './memory.ts';

const BYTES_PER_ENTRY = 8;

export function pairsKey({ key }: Resident): string {
  return `${key}/pairs`;
}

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
  const bytes = BYTES_PER_ENTRY * degrees.reduce((sum, degree) => sum + degree, 0);
  const scopeBytes = resident.units ? resident.bytes : 0;
  if (bytes + scopeBytes > memory.cacheLimit || !memory.holds(resident)) return;
  memory.makeRoom(bytes);
  const { graph } = resident;
  const { value: pairs } = await budget.run({ name: 'allPairs', input: graph, query: degrees });
  if (!memory.holds(resident)) return;
  resident.graph = { ...graph, pairs };
  const release = (): void => void Object.assign(resident, { graph, spentCounting: 0, cacheAt: undefined });
  memory.keep({ key: pairsKey(resident), bytes, release });
}
