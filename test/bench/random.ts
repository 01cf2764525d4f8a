import { encodeTime } from 'ulid';

const BASE_32 = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const WORDS = `account address archive balance batch branch budget cache calendar catalog checkout
  client contract currency dashboard delivery draft export filter gateway history import index invoice
  journal ledger limit message migration order parser payment policy preview queue quota receipt refund
  report request retry route schedule schema search session shipment storage summary token upload`.split(
  /\s+/,
);

/** Choices and filler text that depend only on the seed. */
export class Random {
  #state: number;
  readonly #prose: string;

  constructor(seed: number) {
    this.#state = seed;
    this.#prose = Array.from({ length: 2000 }, () => `The ${this.words(9)}.`).join('\n');
  }

  /** From 0 up to 1, by the Mulberry32 method. */
  next(): number {
    let mixed = (this.#state = (this.#state + 0x6d2b79f5) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 15), mixed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  /** A whole number, both ends included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  oneOf<T>(choices: ArrayLike<T>): T {
    return choices[this.between(0, choices.length - 1)] as T;
  }

  words(count: number): string {
    return Array.from({ length: count }, () => this.oneOf(WORDS)).join(' ');
  }

  title(count: number): string {
    return this.words(count).replace(/^./, (first) => first.toUpperCase());
  }

  /** About this many characters, give or take a half. */
  prose(length: number): string {
    const start = this.between(0, 50_000);
    return this.#prose.slice(start, start + Math.round(length * (0.5 + this.next())));
  }

  ulid(time: number): string {
    return (
      encodeTime(Math.floor(time)) + Array.from({ length: 16 }, () => this.oneOf(BASE_32)).join('')
    );
  }
}
