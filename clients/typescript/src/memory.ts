import { StillPending, Unavailable } from "./errors.js";
import type { Asker, Body, Query } from "./routes.js";
import type { Context, NewMessage, Result } from "./schema.js";
import { type CallOptions, PATIENT, Transport } from "./transport.js";

/** A chat turn. The server also reads those of OpenAI, Anthropic, Gemini, LangChain and the Vercel AI SDK. */
export type Turn = NewMessage | object;

const IMPATIENT = { timeoutMs: 2000, attempts: 1 };

/** Calls that write, recall and edit. */
export class MemoryCalls extends Transport {
  /** Stores chat turns, as any of the common SDKs writes them. A string is the user's. */
  add(
    userId: string,
    messages: string | Turn | readonly Turn[],
    options?: Omit<Body<"POST /messages">, "user_id" | "messages">,
    call?: CallOptions,
  ) {
    const turns = typeof messages === "string" ? [{ role: "user", content: messages }] : [messages].flat();
    return this.request(
      "POST /messages",
      { body: { ...options, user_id: userId, messages: turns as NewMessage[] } },
      call,
    );
  }

  /** Stores a fact as written, and waits for its outcome. */
  async remember(
    userId: string,
    fact: string,
    options?: Omit<Body<"POST /memories">, "user_id" | "fact">,
    call?: CallOptions,
  ): Promise<Result> {
    const reply = await this.request("POST /memories", { body: { ...options, user_id: userId, fact } }, call);
    if ("outcome" in reply) return reply;
    throw new StillPending("The fact is stored, but the workers have not reached it yet", 202);
  }

  /** What the extractor finds in a text. Stores nothing. */
  extract(text: string, options?: Omit<Body<"POST /extract-memory">, "text">, call?: CallOptions) {
    return this.request("POST /extract-memory", { body: { ...options, text } }, call);
  }

  /** The relevant memories and messages, best first. */
  search(userId: string, query: string, options?: Omit<Body<"POST /search">, "user_id" | "query">, call?: CallOptions) {
    return this.request("POST /search", { body: { ...options, user_id: userId, query } }, call);
  }

  /** A block for the prompt. With `failOpen`, an outage or two seconds of silence gives an empty one. */
  async context(
    userId: string,
    query?: string,
    options?: Omit<Body<"POST /context">, "user_id" | "query">,
    call?: CallOptions & { failOpen?: boolean },
  ): Promise<Context> {
    const body = { ...options, user_id: userId, query };
    try {
      return await this.request("POST /context", { body }, call?.failOpen ? { ...IMPATIENT, ...call } : call);
    } catch (error) {
      if (!(call?.failOpen && error instanceof Unavailable)) throw error;
      console.warn(`Going on without memory: ${error.message}`);
      return { text: "", stable: "", dynamic: "", tokens: 0, memory_ids: [], warnings: ["Scrubjay is unavailable"] };
    }
  }

  memories(userId: string, options?: Omit<Query<"GET /memories">, "user_id">, call?: CallOptions) {
    return this.paginate("GET /memories", { query: { ...options, user_id: userId } }, call);
  }

  get(memoryId: string, asker?: Asker, call?: CallOptions) {
    return this.request("GET /memories/{memory_id}", { path: { memory_id: memoryId }, query: asker }, call);
  }

  history(memoryId: string, asker?: Asker, call?: CallOptions) {
    return this.request("GET /memories/{memory_id}/history", { path: { memory_id: memoryId }, query: asker }, call);
  }

  /** Changes the fields given. `agent_id`, `run_id` and `all_scopes` say who is asking. */
  update(
    memoryId: string,
    changes: Body<"PUT /memories/{memory_id}"> & Query<"PUT /memories/{memory_id}">,
    call?: CallOptions,
  ) {
    const { agent_id, run_id, all_scopes, ...body } = changes;
    const query = { agent_id, run_id, all_scopes };
    return this.request("PUT /memories/{memory_id}", { path: { memory_id: memoryId }, query, body }, call);
  }

  boost(memoryId: string, asker?: Asker, call?: CallOptions) {
    return this.request("POST /memories/{memory_id}/boost", { path: { memory_id: memoryId }, query: asker }, call);
  }

  /** Keeps this side of a conflict, and archives the others. */
  settle(memoryId: string, options?: Body<"POST /memories/{memory_id}/settle">, call?: CallOptions) {
    const input = { path: { memory_id: memoryId }, body: { ...options } };
    return this.request("POST /memories/{memory_id}/settle", input, call);
  }

  /** Erases a memory, and its words in the stored messages. */
  delete(memoryId: string, asker?: Asker, call?: CallOptions) {
    return this.request("DELETE /memories/{memory_id}", { path: { memory_id: memoryId }, query: asker }, call);
  }

  /** The tags, projects and keys of a user's memories. */
  labels(userId: string, options?: Omit<Query<"GET /labels">, "user_id">, call?: CallOptions) {
    return this.request("GET /labels", { query: { ...options, user_id: userId } }, call);
  }

  changes(userId: string, options?: Omit<Query<"GET /changes">, "user_id">, call?: CallOptions) {
    return this.paginate("GET /changes", { query: { ...options, user_id: userId } }, call);
  }

  /** With `status: "failed"` and no user, every user's. */
  messages(userId?: string, options?: Omit<Query<"GET /messages">, "user_id">, call?: CallOptions) {
    return this.paginate("GET /messages", { query: { ...options, user_id: userId } }, call);
  }

  getMessage(userId: string, conversationId: string, messageId: string, asker?: Asker, call?: CallOptions) {
    return this.request("GET /messages/{message_id}", oneMessage(userId, conversationId, messageId, asker), call);
  }

  /** Why each of its sentences is kept or dropped. */
  explainMessage(userId: string, conversationId: string, messageId: string, asker?: Asker, call?: CallOptions) {
    const body = { ...asker, user_id: userId, conversation_id: conversationId, message_id: messageId };
    return this.request("POST /messages/explain", { body }, call);
  }

  updateMessage(
    userId: string,
    conversationId: string,
    messageId: string,
    content: string,
    asker?: Asker,
    call?: CallOptions,
  ) {
    const input = { ...oneMessage(userId, conversationId, messageId, asker), body: { content } };
    return this.request("PUT /messages/{message_id}", input, call);
  }

  deleteMessage(userId: string, conversationId: string, messageId: string, asker?: Asker, call?: CallOptions) {
    return this.request("DELETE /messages/{message_id}", oneMessage(userId, conversationId, messageId, asker), call);
  }

  retryFailed(userId?: string, options?: Omit<Body<"POST /messages/retry">, "user_id">, call?: CallOptions) {
    return this.request("POST /messages/retry", { body: { ...options, user_id: userId } }, call);
  }

  conversations(userId: string, options?: Omit<Query<"GET /conversations">, "user_id">, call?: CallOptions) {
    return this.paginate("GET /conversations", { query: { ...options, user_id: userId } }, call);
  }

  deleteConversation(userId: string, conversationId: string, asker?: Asker, call?: CallOptions) {
    const input = { path: { conversation_id: conversationId }, query: { ...asker, user_id: userId } };
    return this.request("DELETE /conversations/{conversation_id}", input, { ...PATIENT, ...call });
  }

  /** An agent's search defaults. */
  tuning(agentId: string, call?: CallOptions) {
    return this.request("GET /agents/{agent_id}/tune", { path: { agent_id: agentId } }, call);
  }

  tune(agentId: string, defaults: Body<"PATCH /agents/{agent_id}/tune">, call?: CallOptions) {
    return this.request("PATCH /agents/{agent_id}/tune", { path: { agent_id: agentId }, body: defaults }, call);
  }
}

const oneMessage = (userId: string, conversationId: string, messageId: string, asker?: Asker) => ({
  path: { message_id: messageId },
  query: { ...asker, user_id: userId, conversation_id: conversationId },
});
