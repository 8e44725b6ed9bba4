/** Does one run of a graph when its turn has come. `ms` is about how long it takes. */
export type InTurn = <Result>(ms: number, run: () => Promise<Result>) => Promise<Result>;

/** The sessions of one runtime share its WASM stack, which a run holds across its awaits. So runs take turns. */
export function takingTurns(): InTurn {
  let last: Promise<unknown> = Promise.resolve();
  return (_ms, run) => {
    const result = last.then(run);
    last = result.then(ignore, ignore);
    return result;
  };
}

function ignore(): void {}
