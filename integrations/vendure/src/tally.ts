/** A tally as it is stored. A list, as a SKU may be any text, even `__proto__`. */
export type StoredTally = [sku: string, units: number][];

/** Units by SKU, or by some other key. A key that has none is left out. */
export class Tally implements Iterable<[string, number]> {
  private readonly units = new Map<string, number>();

  /** Entries of one SKU are added up. */
  constructor(entries: Iterable<readonly [string, number]> = []) {
    for (const [sku, units] of entries) this.add(sku, units);
  }

  static ofLines(lines: { sku: string; quantity: number }[]): Tally {
    return new Tally(lines.map(({ sku, quantity }) => [sku, quantity]));
  }

  static sum(tallies: Tally[]): Tally {
    return new Tally(tallies.flatMap((tally) => [...tally]));
  }

  get isEmpty(): boolean {
    return this.units.size === 0;
  }

  of(sku: string): number {
    return this.units.get(sku) ?? 0;
  }

  /** Never goes below zero. */
  add(sku: string, units: number): void {
    const sum = this.of(sku) + units;
    if (sum > 0) this.units.set(sku, sum);
    else this.units.delete(sku);
  }

  /** Removes up to `wanted` units, and answers how many. */
  take(sku: string, wanted: number): number {
    const taken = Math.min(wanted, this.of(sku));
    this.add(sku, -taken);
    return taken;
  }

  plus(other: Tally): Tally {
    return Tally.sum([this, other]);
  }

  /** What this has more of than the other. */
  beyond(other: Tally): Tally {
    return new Tally([...this].map(([sku, units]) => [sku, units - other.of(sku)]));
  }

  atMost(other: Tally): Tally {
    return this.beyond(this.beyond(other));
  }

  atLeast(other: Tally): Tally {
    return this.plus(other.beyond(this));
  }

  equals(other: Tally): boolean {
    return this.beyond(other).isEmpty && other.beyond(this).isEmpty;
  }

  /** As the lines of an order. */
  lines(): { sku: string; quantity: number }[] {
    return [...this].map(([sku, quantity]) => ({ sku, quantity }));
  }

  toString(): string {
    return [...this].map(([sku, units]) => `${units} × ${sku}`).join(", ");
  }

  [Symbol.iterator](): Iterator<[string, number]> {
    return this.units.entries();
  }
}
