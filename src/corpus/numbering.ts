import { detach } from './text.ts';

/** Gives each distinct string the next number from 0. */
export class Numbering {
  readonly names: string[] = [];
  private readonly numbers = new Map<string, number>();

  /** `keep` makes the copy that is held on to. */
  constructor(private readonly keep: (name: string) => string = detach) {}

  numberOf(name: string): number {
    let number = this.numbers.get(name);
    if (number === undefined) {
      const copy = this.keep(name);
      number = this.names.push(copy) - 1;
      this.numbers.set(copy, number);
    }
    return number;
  }
}
