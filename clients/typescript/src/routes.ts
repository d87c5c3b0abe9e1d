import { InvalidRequest } from "./errors.js";
import { type Page, ROOT_PATHS, type Routes } from "./schema.js";

export const API = "/api/v1";

/** A method and a path, as the API reference has them but without `/api/v1`: `"GET /memories/{memory_id}"`. */
export type Route = keyof Routes;
/** What a route takes: its `path` and `query` parameters, and a JSON `body` or a `file`. */
export type Input<R extends Route> = Omit<Routes[R], "reply">;
export type Reply<R extends Route> = Routes[R]["reply"];
export type Query<R extends Route> = NonNullable<Routes[R]["query" & keyof Routes[R]]>;
export type Body<R extends Route> = NonNullable<Routes[R]["body" & keyof Routes[R]]>;
/** Who is asking: `agent_id`, `run_id` and `all_scopes`. These widen what a call sees, and are never filters. */
export type Asker = Query<"GET /memories/{memory_id}">;
/** The routes that answer a page at a time. */
export type ListRoute = { [R in Route]: Reply<R> extends Page<unknown> ? R : never }[Route];
export type Item<R extends ListRoute> = Reply<R> extends Page<infer Each> ? Each : never;

export interface AnyInput {
  path?: Record<string, unknown>;
  query?: Record<string, unknown>;
  body?: unknown;
  file?: BodyInit;
}

export function urlOf(base: string, template: string, { path = {}, query = {} }: AnyInput): URL {
  const filled = template.replace(/\{(\w+)\}/g, (_, name) => segment(name, path[name]));
  const url = new URL(`${base}${ROOT_PATHS.includes(template) ? "" : API}${filled}`);
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values].flat()) if (value != null) url.searchParams.append(name, queryValue(value));
  }
  return url;
}

function segment(name: string, id: unknown): string {
  // A URL drops these segments however they are escaped, so the request would reach another route.
  if (id == null || ["", ".", ".."].includes(String(id))) {
    throw new InvalidRequest(`${name}: can't be missing, empty, "." or ".."`, 422);
  }
  return encodeURIComponent(String(id));
}

function queryValue(value: unknown): string {
  if (value instanceof Date) return value.toISOString();
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
