import { setTimeout as sleep } from 'node:timers/promises';
import type { Limits } from '../corpus/limits.ts';
import type { Head, Store } from '../store/store.ts';
import { loadSnapshot } from './load-snapshot.ts';
import type { Memory, Snapshot } from './memory.ts';

/** How long requests wait for a new version before the last one serves in its place. */
const PATIENCE_MS = 1000;

interface Loading {
  snapshot: Promise<Snapshot>;
  slow: Promise<void>;
}

/** Keeps the newest snapshot of each corpus that is asked for. */
export class Snapshots {
  private readonly loading = new Map<string, Loading>();

  constructor(
    private readonly store: Store,
    private readonly memory: Memory,
    private readonly limits: Limits,
  ) {}

  async get(head: Head, minVersion: number): Promise<Snapshot> {
    const last = this.held(head);
    if (last && last.head.version >= head.version) return last;
    const { snapshot, slow } = this.load(head);
    return last && last.head.version >= minVersion ? Promise.race([snapshot, slow.then(() => last)]) : snapshot;
  }

  private held({ corpus, uid }: Head): Snapshot | undefined {
    const snapshot = this.memory.snapshot(corpus);
    return snapshot?.head.uid === uid ? snapshot : undefined;
  }

  private load(head: Head): Loading {
    const key = `${head.uid}/${head.version}`;
    let loading = this.loading.get(key);
    if (!loading) {
      const snapshot = this.build(head).finally(() => this.loading.delete(key));
      loading = { snapshot, slow: sleep(PATIENCE_MS, undefined, { ref: false }) };
      this.loading.set(key, loading);
    }
    return loading;
  }

  private async build(head: Head): Promise<Snapshot> {
    const snapshot = await loadSnapshot(this.store, head, this.limits);
    if ((this.held(head)?.head.version ?? 0) < head.version) this.memory.keepSnapshot(snapshot);
    return snapshot;
  }
}
