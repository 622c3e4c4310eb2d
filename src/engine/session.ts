import { formatDate, periodEnd, periodStart } from '../corpus/date.ts';
import { badInput, UserError } from '../corpus/errors.ts';
import { once } from '../corpus/once.ts';
import { quote } from '../corpus/text.ts';
import { graphBytes } from '../graph/graph.ts';
import type { Scope } from '../graph/narrow.ts';
import type { Store } from '../store/store.ts';
import type { Budget } from './budget.ts';
import type { Heads } from './heads.ts';
import { type Memory, type Resident, type Snapshot, scopeKey } from './memory.ts';
import type { Snapshots } from './snapshots.ts';
import { View, type ViewServices } from './view.ts';

export interface Services extends ViewServices {
  store: Store;
  memory: Memory;
  heads: Heads;
  snapshots: Snapshots;
}

export interface ScopeInput {
  from?: number | null;
  to?: number | null;
  having?: readonly string[] | null;
  without?: readonly string[] | null;
  maxUnitSize?: number | null;
}

function resolveScope(whole: View, input: ScopeInput): Scope {
  const ranks = (refs: ScopeInput['having']): number[] => whole.resolveAll(refs ?? []).sort((a, b) => a - b);
  const [from, to] = [input.from ?? undefined, input.to ?? undefined];
  if (from && to && periodStart(from) > periodEnd(to)) {
    throw badInput(`The scope starts (${formatDate(from)}) after it ends (${formatDate(to)}).`);
  }
  return {
    from,
    to,
    having: ranks(input.having),
    without: ranks(input.without),
    maxUnitSize: input.maxUnitSize ?? undefined,
  };
}

function narrowsNothing({ from, to, having, without, maxUnitSize }: Scope): boolean {
  return (from ?? to ?? maxUnitSize ?? having[0] ?? without[0]) === undefined;
}

/** One request. However often it names a corpus, it sees one version. */
export class Session {
  private readonly pinned = new Map<string, Promise<Snapshot>>();

  constructor(
    private readonly services: Services,
    readonly budget: Budget,
  ) {}

  async corpusNames(): Promise<string[]> {
    return (await this.services.heads.all()).map(({ corpus }) => corpus);
  }

  async view(corpus: string, input?: ScopeInput | null, minVersion = 0): Promise<View> {
    const snapshot = await this.snapshot(corpus, minVersion);
    const whole = new View(this.services, this.budget, snapshot, snapshot);
    const scope = resolveScope(whole, input ?? {});
    if (narrowsNothing(scope)) return whole;
    const viewOf = async (bounds: Scope, later?: () => Promise<View>): Promise<View> =>
      new View(this.services, this.budget, snapshot, await this.narrowed(whole, snapshot, bounds), later);
    const { to } = scope;
    return viewOf(
      scope,
      to === undefined ? undefined : once(() => viewOf({ ...scope, from: periodEnd(to) + 1, to: undefined })),
    );
  }

  /** For a mutation, which must see what the one before it did. */
  async newestView(corpus: string): Promise<View> {
    const newest = (await this.services.heads.all()).find((head) => head.corpus === corpus);
    this.pinned.delete(corpus);
    return this.view(corpus, null, newest?.version);
  }

  private async snapshot(corpus: string, minVersion: number): Promise<Snapshot> {
    const { heads, snapshots } = this.services;
    const { deadline, signal } = this.budget;
    const load = async (): Promise<Snapshot> =>
      snapshots.get(await heads.find(corpus, { minVersion, deadline, signal }), minVersion);
    // An earlier field may have failed for a reason of its own, such as its `minVersion`.
    const pinned = this.pinned.get(corpus)?.catch(load) ?? load();
    this.pinned.set(corpus, pinned);
    const snapshot = await pinned;
    if (snapshot.head.version >= minVersion) return snapshot;
    throw new UserError(
      'CONFLICT',
      `This request already reads version ${snapshot.head.version} of ${quote(corpus)}. Give its first \`corpus\` field the same \`minVersion\`.`,
    );
  }

  private async narrowed(whole: View, snapshot: Snapshot, scope: Scope): Promise<Resident> {
    const { memory } = this.services;
    const key = scopeKey(snapshot.head, scope);
    let resident = memory.cached<Resident>(key);
    if (!resident) {
      const { graph, units } = await whole.run('narrow', scope);
      const bytes = graphBytes(graph.counts.length, units.length, graph.members.ids.length) + units.byteLength;
      resident = { key, graph, units, bytes, spentCounting: 0 };
      memory.keep(resident);
    }
    // The request holds on to each of its scopes, whatever the cache lets go.
    this.budget.take('memoryBytes', resident.bytes, {
      subject: 'Holding these scopes',
      remedy: 'Ask for fewer at once',
    });
    return resident;
  }
}
