import { MemoryCalls } from "./memory.js";
import type { Asker, Body, Query } from "./routes.js";
import type { CallOptions } from "./transport.js";

/** Calls on entities, relations and links. */
export class GraphCalls extends MemoryCalls {
  entities(userId: string, options?: Omit<Query<"GET /entities">, "user_id">, call?: CallOptions) {
    return this.paginate("GET /entities", { query: { ...options, user_id: userId } }, call);
  }

  /** An entity with its relations and memories. */
  entity(entityId: string, options?: Query<"GET /entities/{entity_id}">, call?: CallOptions) {
    return this.request("GET /entities/{entity_id}", { path: { entity_id: entityId }, query: options }, call);
  }

  /** Joins the other entity into this one. */
  merge(entityId: string, otherId: string, asker?: Asker, call?: CallOptions) {
    const input = { path: { entity_id: entityId }, body: { ...asker, entity_id: otherId } };
    return this.request("POST /entities/{entity_id}/merge", input, call);
  }

  unmerge(entityId: string, asker?: Asker, call?: CallOptions) {
    return this.request("DELETE /entities/{entity_id}/merge", { path: { entity_id: entityId }, query: asker }, call);
  }

  graph(userId: string, options?: Omit<Query<"GET /graph">, "user_id">, call?: CallOptions) {
    return this.request("GET /graph", { query: { ...options, user_id: userId } }, call);
  }

  /** Paths from an entity, given by id or name. */
  paths(
    userId: string,
    start: string,
    options?: Omit<Body<"POST /graph/query">, "user_id" | "start">,
    call?: CallOptions,
  ) {
    return this.request("POST /graph/query", { body: { ...options, user_id: userId, start } }, call);
  }

  /** Adds a relation between two entities. */
  relate(
    userId: string,
    source: string,
    type: string,
    target: string,
    options?: Omit<Body<"POST /relations">, "user_id" | "source" | "type" | "target">,
    call?: CallOptions,
  ) {
    return this.request("POST /relations", { body: { ...options, user_id: userId, source, type, target } }, call);
  }

  /** Adds a link between two memories. */
  link(source: string, target: string, options?: Omit<Body<"POST /links">, "source" | "target">, call?: CallOptions) {
    return this.request("POST /links", { body: { ...options, source, target } }, call);
  }

  deleteRelation(edgeId: string, asker?: Asker, call?: CallOptions) {
    return this.request("DELETE /relations/{edge_id}", { path: { edge_id: edgeId }, query: asker }, call);
  }

  deleteLink(edgeId: string, asker?: Asker, call?: CallOptions) {
    return this.request("DELETE /links/{edge_id}", { path: { edge_id: edgeId }, query: asker }, call);
  }
}
