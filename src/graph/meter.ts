export interface Shortfall {
  resource: 'steps' | 'seconds';
  /** The steps that were asked for and refused. */
  charge?: number;
}

/** Thrown inside an analysis that has used up its steps or its time. */
export class OverBudget extends Error {
  constructor(readonly shortfall: Shortfall) {
    super(`out of ${shortfall.resource}`);
  }
}

const OVER_CAP = new Error('over the cap');
const STEPS_BETWEEN_CLOCK_READS = 20_000_000;

/** Counts an analysis's steps, each about one pass through an inner loop. Work is charged before it is done. */
export class Meter {
  spent = 0;
  /** The part of `spent` that a pair cache would have saved. */
  spentCounting = 0;
  private cap = Infinity;
  private nextClockRead = STEPS_BETWEEN_CLOCK_READS;

  constructor(
    private readonly limit = Infinity,
    private readonly deadline = Infinity,
  ) {}

  /** Refuses at once a piece of work that is known not to fit, and charges nothing. */
  require(steps: number): void {
    if (this.spent + steps > this.cap) throw OVER_CAP;
    if (this.spent + steps > this.limit) throw new OverBudget({ resource: 'steps', charge: steps });
  }

  /** Gives up on work that takes more than these steps, and then returns undefined. */
  within<T>(steps: number, work: () => T): T | undefined {
    this.cap = this.spent + steps;
    try {
      return work();
    } catch (error) {
      if (error === OVER_CAP) return undefined;
      throw error;
    } finally {
      this.cap = Infinity;
    }
  }

  spend(steps: number): void {
    this.require(steps);
    this.spent += steps;
    if (this.spent < this.nextClockRead) return;
    this.nextClockRead = this.spent + STEPS_BETWEEN_CLOCK_READS;
    if (Date.now() > this.deadline) throw new OverBudget({ resource: 'seconds' });
  }
}
