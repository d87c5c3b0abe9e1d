import { useLayoutEffect, useState } from "preact/hooks";

/** A value that lives outside the components, and redraws those that call `useStore` on it. */
export function createStore<T>(value: T) {
  const listeners = new Set<(value: T) => void>();
  return {
    get: () => value,
    set(next: T) {
      value = next;
      for (const listener of listeners) listener(next);
    },
    subscribe(listener: (value: T) => void) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

export function useStore<T>(store: ReturnType<typeof createStore<T>>) {
  const [, redraw] = useState(store.get());
  useLayoutEffect(() => {
    redraw(store.get());
    return store.subscribe(redraw);
  }, [store]);
  return store.get();
}
