import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Backend } from '../backend.ts';
import type { Head, Store, VersionCache } from '../store.ts';
import { type StoreOptions, VersionedStore } from '../versioned-store.ts';

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}

/** The shared protocol, and files of what was worked out about each corpus's newest version. */
export class EmbeddedStore extends VersionedStore {
  readonly cache: VersionCache = {
    get: (at, name) => readFile(this.pathOf(at, name)).catch(() => undefined),
    // It only saves time, so a full or read-only disk is no fault.
    put: (at, name, bytes) => this.keep(at, name, bytes).catch(() => this.clear(at.corpus)),
  };

  constructor(
    backend: Backend,
    private readonly folder: string,
    options?: StoreOptions,
  ) {
    super(backend, options);
  }

  override async commit(...[corpus, ...job]: Parameters<Store['commit']>): Promise<Head> {
    const before = await this.backend.record(corpus);
    const head = await super.commit(corpus, ...job);
    if (head.version !== before?.version) await this.clear(corpus);
    return head;
  }

  override async drop(corpus: string): Promise<void> {
    await super.drop(corpus);
    await this.clear(corpus);
  }

  private folderOf(corpus: string): string {
    return join(this.folder, 'cache', digest(corpus));
  }

  private pathOf({ corpus, uid, version }: Head, name: string): string {
    return join(this.folderOf(corpus), digest(`${uid} ${version} ${name}`));
  }

  /** What a job has deleted must not live on here. */
  private clear(corpus: string): Promise<void> {
    return rm(this.folderOf(corpus), { recursive: true, force: true }).catch(() => {});
  }

  private async keep(at: Head, name: string, bytes: readonly Uint8Array[]): Promise<void> {
    const partial = join(this.folderOf(at.corpus), randomUUID());
    await mkdir(this.folderOf(at.corpus), { recursive: true, mode: 0o700 });
    await writeFile(partial, bytes, { mode: 0o600 });
    await rename(partial, this.pathOf(at, name));
    const newest = await this.backend.record(at.corpus);
    if (newest?.uid !== at.uid || newest.version !== at.version) await this.clear(at.corpus);
  }
}
