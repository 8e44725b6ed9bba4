import { useEffect, useState } from "preact/hooks";
import { recall, remember } from "../service/browser-storage.ts";

export interface Loading<Value> {
  /** The latest that arrived, which stays while the next is on its way. */
  value?: Value;
  error?: unknown;
  isBusy: boolean;
  reload(): void;
}

/** Loads whenever `inputs` change, ignores a reply that was overtaken, and tries again when the network is back. */
export function useLoad<Value>(load: () => Promise<Value>, inputs: unknown[], delayMs = 0): Loading<Value> {
  const [state, setState] = useState<Omit<Loading<Value>, "reload">>({ isBusy: true });
  const [round, setRound] = useState(0);
  const reload = (): void => setRound((count) => count + 1);
  useEffect(() => {
    const overtaken = new AbortController();
    const { signal } = overtaken;
    setState(({ value }) => ({ value, isBusy: true }));
    const timer = setTimeout(async () => {
      try {
        const value = await load();
        if (!signal.aborted) setState({ value, isBusy: false });
      } catch (error) {
        if (!signal.aborted) setState(({ value }) => ({ value, error, isBusy: false }));
        addEventListener("online", reload, { signal });
      }
    }, delayMs);
    return () => {
      overtaken.abort();
      clearTimeout(timer);
    };
  }, [...inputs, round]);
  return { ...state, reload };
}

export interface Action<Inputs extends unknown[]> {
  run(...inputs: Inputs): Promise<void>;
  /** Forgets the last error. */
  clear(): void;
  error?: unknown;
  isBusy: boolean;
}

/** Something that a button starts, once at a time. */
export function useAction<Inputs extends unknown[]>(act: (...inputs: Inputs) => Promise<void>): Action<Inputs> {
  const [state, setState] = useState<Omit<Action<Inputs>, "run" | "clear">>({ isBusy: false });
  const run = async (...inputs: Inputs): Promise<void> => {
    if (state.isBusy) return;
    setState({ isBusy: true });
    try {
      await act(...inputs);
      setState({ isBusy: false });
    } catch (error) {
      setState({ error, isBusy: false });
    }
  };
  return { ...state, run, clear: () => setState(({ isBusy }) => ({ isBusy })) };
}

/** A click handler for a button that makes way for another, on which the second click of a double click would land. */
export function onFirstClick(act: () => void): (event: MouseEvent) => void {
  return ({ detail }) => {
    if (detail < 2) act();
  };
}

/** State that outlasts a reload. */
export function useRemembered<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => recall<Value>(key) ?? initial);
  const change = (next: Value): void => {
    remember(key, next);
    setValue(next);
  };
  return [value, change];
}
