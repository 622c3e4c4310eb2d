import { setImmediate as nextTurn } from 'node:timers/promises';
import { UserError } from '../corpus/errors.ts';
import { checkLimit, type Limits, limitExceeded, type Refusal } from '../corpus/limits.ts';
import { Meter, OverBudget } from '../graph/meter.ts';
import { attempt, type Outcome, type Task, type TaskName, type TaskResult } from './tasks.ts';
import type { Workers } from './workers.ts';

/** A few milliseconds: the longest that one request keeps others waiting. */
const INLINE_STEPS = 3_000_000;

type Allotment = 'objects' | 'cells' | 'replyBytes' | 'memoryBytes';

export interface Done<N extends TaskName> {
  value: TaskResult<N>;
  spentCounting: number;
}

/** Runs its jobs one after another. */
function serial(): <T>(job: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}

/** What one request may use, and where its analyses run. */
export class Budget {
  readonly deadline: number;
  private steps = 0;
  private stepsThisTurn = 0;
  private readonly used: Record<Allotment, number> = { objects: 0, cells: 0, replyBytes: 0, memoryBytes: 0 };
  // Two lines, so that a cheap field never waits behind a costly one.
  private readonly inline = serial();
  private readonly onWorker = serial();

  constructor(
    readonly limits: Limits,
    private readonly workers?: Workers,
    private readonly signal?: AbortSignal,
  ) {
    this.deadline = Date.now() + 1000 * limits.seconds;
  }

  /** Adds to the request's total. A refusal adds nothing, which leaves room for the other fields. */
  take(what: Allotment, amount: number, { subject, remedy }: Refusal): void {
    const need = this.used[what] + amount;
    if (need > this.limits[what]) checkLimit(this.limits, what, { subject, need, remedy });
    this.used[what] = need;
  }

  /** For work on names, which only this thread has. */
  metered<T>(work: (meter: Meter) => T): T {
    const meter = new Meter(this.stepsLeft, this.deadline);
    try {
      return work(meter);
    } catch (error) {
      throw error instanceof OverBudget ? this.refusal(error.resource) : error;
    } finally {
      this.steps += meter.spent;
    }
  }

  /** A task starts inline, and starts again on a worker if it turns out costly. So no cost has to be foreseen. */
  async run<N extends TaskName>(task: Task<N>): Promise<Done<N>> {
    const { workers, deadline, signal } = this;
    let outcome = await this.inline(() => this.attemptInline(task));
    if (workers && outcome.outOf === 'steps' && this.stepsLeft > INLINE_STEPS) {
      outcome = await this.onWorker(async () =>
        this.charge(await workers.run({ ...task, steps: this.stepsLeft, deadline }, signal)),
      );
    }
    if (outcome.outOf) throw this.refusal(outcome.outOf);
    if (outcome.refusal) throw new UserError(outcome.refusal.code, outcome.refusal.message);
    return outcome as Done<N>;
  }

  private get stepsLeft(): number {
    return this.limits.steps - this.steps;
  }

  private async attemptInline<N extends TaskName>(task: Task<N>): Promise<Outcome<N>> {
    if (this.stepsThisTurn >= INLINE_STEPS) {
      await nextTurn();
      this.stepsThisTurn = 0;
    }
    this.signal?.throwIfAborted();
    if (Date.now() > this.deadline) throw this.refusal('seconds');
    const steps = this.workers ? Math.min(INLINE_STEPS, this.stepsLeft) : this.stepsLeft;
    const outcome = attempt({ ...task, steps, deadline: this.deadline });
    this.stepsThisTurn += outcome.spent;
    return this.charge(outcome);
  }

  private charge<N extends TaskName>(outcome: Outcome<N>): Outcome<N> {
    this.steps += outcome.spent;
    return outcome;
  }

  private refusal(resource: OverBudget['resource']): UserError {
    return limitExceeded(this.limits, resource, {
      subject: 'This request',
      remedy: 'Ask for less, narrow the `scope`',
    });
  }
}
