import { createStore } from "../store";

/** What is on show. It lives in the fragment, so it can be linked to and Back works. */
export type Route = Partial<Record<"view" | "user" | "memory" | "node", string>>;

function read(): Route {
  const { key: _, ...fields } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return fields;
}

export const route = createStore(read());
addEventListener("hashchange", () => route.set(read()));

export function href(changes: Route) {
  const fields = Object.entries({ ...route.get(), ...changes }).filter(([, value]) => value);
  return `#${new URLSearchParams(fields)}`;
}

/** The changes that lead to a view with nothing open in it. */
export const toView = (view?: string): Route => ({ view, memory: undefined, node: undefined });

export function go(changes: Route, how: "pushState" | "replaceState" = "pushState") {
  history[how](null, "", href(changes));
  route.set(read());
}
