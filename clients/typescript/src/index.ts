export { Scrubjay } from "./client.js";
export {
  Conflict,
  Forbidden,
  InvalidRequest,
  NotFound,
  ScrubjayError,
  StillPending,
  Unauthorized,
  Unavailable,
} from "./errors.js";
export type { Turn } from "./memory.js";
export type { Asker, Body, Input, Item, ListRoute, Query, Reply, Route } from "./routes.js";
export type * from "./schema.js";
export { type CallOptions, type ClientOptions, Transport } from "./transport.js";
