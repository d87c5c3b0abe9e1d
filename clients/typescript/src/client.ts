import { wholeDownload } from "./download.js";
import { GraphCalls } from "./graph.js";
import type { Body, Input, Query } from "./routes.js";
import { type CallOptions, PATIENT } from "./transport.js";

type Upload = Input<"POST /import">["file"];

/** The client. This class adds the calls on users, policies, jobs, keys and whole files. */
export class Scrubjay extends GraphCalls {
  /** The state of the gateway, the servers and the workers. */
  ready(call?: CallOptions) {
    return this.request("GET /readyz", { query: { pipeline: true } }, call);
  }

  stats(options?: Query<"GET /stats">, call?: CallOptions) {
    return this.request("GET /stats", { query: options }, call);
  }

  users(paging?: Query<"GET /users">, call?: CallOptions) {
    return this.paginate("GET /users", { query: paging }, call);
  }

  deleteUser(userId: string, call?: CallOptions) {
    return this.request("DELETE /users", { query: { user_id: userId } }, { ...PATIENT, ...call });
  }

  /** What is never stored for a user, or without one for the tenant. */
  policy(userId?: string, call?: CallOptions) {
    return this.request("GET /policy", { query: { user_id: userId } }, call);
  }

  /** Changes `never_store` or `paused`, for `user_id` or else for the tenant. */
  setPolicy(changes: Body<"PUT /policy">, call?: CallOptions) {
    return this.request("PUT /policy", { body: changes }, { ...PATIENT, ...call });
  }

  /** Erases the memories that the filters find, or all that touches a `category`. `dry_run` only counts. */
  deleteMemories(userId: string, filters: Omit<Query<"DELETE /memories">, "user_id">, call?: CallOptions) {
    return this.request("DELETE /memories", { query: { ...filters, user_id: userId } }, { ...PATIENT, ...call });
  }

  /** Replays the user's latest conversations through extraction. */
  train(userId: string, options?: Omit<Body<"POST /train">, "user_id">, call?: CallOptions) {
    return this.request("POST /train", { body: { ...options, user_id: userId } }, call);
  }

  gc(options?: Body<"POST /maintenance/gc">, call?: CallOptions) {
    return this.request("POST /maintenance/gc", { body: { ...options } }, call);
  }

  distill(options?: Body<"POST /maintenance/distill">, call?: CallOptions) {
    return this.request("POST /maintenance/distill", { body: { ...options } }, call);
  }

  rebuild(options?: Body<"POST /maintenance/rebuild">, call?: CallOptions) {
    return this.request("POST /maintenance/rebuild", { body: { ...options } }, call);
  }

  /** Reads and judges again what an older version read. */
  reread(options?: Body<"POST /maintenance/reread">, call?: CallOptions) {
    return this.request("POST /maintenance/reread", { body: { ...options } }, call);
  }

  /** The week's jobs, latest first. */
  jobs(options?: Query<"GET /jobs">, call?: CallOptions) {
    return this.paginate("GET /jobs", { query: options }, call);
  }

  job(jobId: string, call?: CallOptions) {
    return this.request("GET /jobs/{job_id}", { path: { job_id: jobId } }, call);
  }

  createKey(options?: Body<"POST /keys">, call?: CallOptions) {
    return this.request("POST /keys", { body: { ...options } }, call);
  }

  keys(paging?: Query<"GET /keys">, call?: CallOptions) {
    return this.paginate("GET /keys", { query: paging }, call);
  }

  /** The key that this client uses. */
  whoami(call?: CallOptions) {
    return this.request("GET /keys/self", {}, call);
  }

  deleteKey(keyId: string, call?: CallOptions) {
    return this.request("DELETE /keys/{key_id}", { path: { key_id: keyId } }, call);
  }

  /** All that is stored for a user, as JSON Lines. */
  async exportUser(userId: string, call?: CallOptions) {
    return wholeDownload(await this.request("GET /export", { query: { user_id: userId } }, call), "trailer");
  }

  /** Reads an export into an empty user. */
  importUser(userId: string, file: Upload, call?: CallOptions) {
    return this.request("POST /import", { query: { user_id: userId }, file }, { ...PATIENT, ...call });
  }

  /** The whole installation, as JSON Lines. */
  async backup(call?: CallOptions) {
    return wholeDownload(await this.request("GET /backup", {}, call), "end");
  }

  /** Reads a backup into an empty installation. */
  restore(file: Upload, call?: CallOptions) {
    return this.request("POST /restore", { file }, { ...PATIENT, ...call });
  }

  /** The log of erasures and revoked keys, as JSON Lines. */
  async exportErasures(call?: CallOptions) {
    return wholeDownload(await this.request("GET /erasures", {}, call), "end");
  }

  /** Takes in an erasure log. Do it before `restore`, so that what it names is never written. */
  importErasures(file: Upload, call?: CallOptions) {
    return this.request("POST /erasures", { file }, { ...PATIENT, ...call });
  }

  /** Erases all that one member of a group said. */
  deleteSpeaker(userId: string, speaker: string, call?: CallOptions) {
    return this.request("DELETE /messages", { query: { user_id: userId, speaker } }, { ...PATIENT, ...call });
  }
}
