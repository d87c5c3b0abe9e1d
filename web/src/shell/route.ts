import { createStore } from "../store";

/** What is open within a view. `under` is a fact's key, since `key` in a link is the API key. */
const OPEN = ["memory", "node", "conversation", "message", "in"] as const;
const FILTERS = ["q", "mode", "tag", "project", "under", "day", "sort"] as const;

/** What is on show. It lives in the fragment, so it can be linked to, and reloading and Back work. */
export type Route = Partial<Record<"view" | "user" | (typeof OPEN | typeof FILTERS)[number], string>>;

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

/** The changes that lead to a view with nothing open or filtered in it. */
export const toView = (view?: string): Route => ({
  view,
  ...Object.fromEntries([...OPEN, ...FILTERS].map((field) => [field, undefined])),
});

/** One drawer is open at a time: a memory's, or that of a message `in` a conversation. */
export const NO_DRAWER: Route = { memory: undefined, message: undefined, in: undefined };

export function go(changes: Route, how: "pushState" | "replaceState" = "pushState") {
  history[how](null, "", href(changes));
  route.set(read());
}

/** Forgets whose data was on show. */
export const leaveUser = () => go({ ...toView(), user: undefined }, "replaceState");
