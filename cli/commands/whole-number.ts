import { InvalidArgumentError } from "commander";

/** A parser for an option's value. */
export function wholeNumber(least: number, most?: number): (text: string) => number {
  return (text) => {
    const value = /^\d{1,9}$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= (most ?? value)) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} ${most === undefined ? "up" : `to ${most}`}.`);
  };
}
