import { detach } from './text.ts';

/** Gives each distinct string the next number from 0. */
export class Numbering {
  readonly names: string[] = [];
  private readonly numbers = new Map<string, number>();

  numberOf(name: string): number {
    let number = this.numbers.get(name);
    if (number === undefined) {
      const copy = detach(name);
      number = this.names.push(copy) - 1;
      this.numbers.set(copy, number);
    }
    return number;
  }
}
