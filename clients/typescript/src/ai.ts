// Memory for the Vercel AI SDK. Only types come from `ai`, so this file imports nothing of it when it runs.
import type { LanguageModelMiddleware } from "ai";
import type { Scrubjay } from "./client.js";
import { ScrubjayError } from "./errors.js";
import type { Accepted, Context, ContextRequest, NewMessage, NewMessages } from "./schema.js";

type Params = Parameters<NonNullable<LanguageModelMiddleware["wrapGenerate"]>>[0]["params"];
type Prompt = Params["prompt"];

/** Given to `memoryMiddleware`, or for one call as `providerOptions: { scrubjay: { … } }`. */
export interface MemoryOptions extends Partial<Omit<NewMessages, "messages">> {
  /** `false` adds nothing to the prompt. */
  read?: boolean;
  /** `false` stores nothing. */
  write?: boolean;
  /** More fields for `POST /context`, such as `max_tokens`. */
  context?: Omit<ContextRequest, "user_id" | "query">;
}

export interface MiddlewareOptions extends MemoryOptions {
  /** Gets the reply to each write. Its `requests` say what the user asked for, such as to be forgotten. */
  onStored?: (accepted: Accepted) => void;
  /** Hears of turns that could not be stored. By default, a warning is logged. */
  onError?: (error: unknown) => void;
}

const LONGEST_TEXT = 100_000;
const IN_PROMPT = { turns: 200, longest: 5000 };
const BRIEFLY = { timeoutMs: 2000, attempts: 2 };
const warn = (error: unknown) => console.warn(`The turn was not stored: ${(error as Error).message}`);

/** Puts the user's memories in each prompt, and stores the new turns and the reply. An outage fails no chat. */
export function memoryMiddleware(memory: Scrubjay, options: MiddlewareOptions = {}): LanguageModelMiddleware {
  const { onStored, onError = warn, ...defaults } = options;

  async function begin(original: Params) {
    // Some providers send all of `providerOptions` on, and the user's id is not for them.
    const { scrubjay, ...providerOptions } = original.providerOptions ?? {};
    const params = scrubjay ? { ...original, providerOptions } : original;
    const given: MemoryOptions = { ...defaults, ...scrubjay };
    const { user_id, read = true, write = true, context, ...fields } = given;
    if (!read && !write) return { params, store: async () => {} };
    if (!user_id) throw new ScrubjayError("Give user_id to memoryMiddleware, or in providerOptions.scrubjay");

    let { prompt } = params;
    const turns = currentExchange(prompt);
    if (read) {
      const { agent_id, run_id, project } = fields;
      const query = turns.findLast((turn) => turn.role === "user")?.content;
      const asked = { agent_id, run_id, project, in_prompt: textsIn(prompt), ...context };
      const block = await memory.context(user_id, query, asked, { failOpen: true, signal: params.abortSignal });
      prompt = withContext(prompt, block);
    }

    const isFirstStep = params.prompt.at(-1)?.role === "user";
    const store = async (reply: string) => {
      const said = [...turns, ...turnOf("assistant", reply)];
      // After a tool call, the turns before the reply are stored already. Scrubjay recognises them beside a reply.
      if (!write || !said.length || !(isFirstStep || reply.trim())) return;
      await memory.add(user_id, said, fields, BRIEFLY).then(onStored).catch(onError);
    };
    return { params: { ...params, prompt }, store };
  }

  return {
    specificationVersion: "v3",

    async wrapGenerate({ model, params: original }) {
      const { params, store } = await begin(original);
      const result = await model.doGenerate(params);
      await store(isWhole(result.finishReason) ? textOf(result.content) : "");
      return result;
    },

    async wrapStream({ model, params: original }) {
      const { params, store } = await begin(original);
      const result = await model.doStream(params);
      let [reply, finished, failed] = ["", false, false];
      const stream = watched(
        result.stream,
        (part) => {
          if (part.type === "text-delta") reply += part.delta;
          if (part.type === "error") failed = true;
          if (part.type === "finish") finished = isWhole(part.finishReason);
        },
        () => store(finished && !failed ? reply : ""),
      );
      return { ...result, stream };
    },
  };
}

const isWhole = ({ unified }: { unified: string }) => !["error", "interrupted"].includes(unified);

const textOf = (parts: readonly { type: string; text?: string }[]) =>
  parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");

const turnOf = (role: NewMessage["role"], text: string) =>
  text.trim() ? [{ role, content: text.slice(0, LONGEST_TEXT).toWellFormed() }] : [];

const turnsIn = (prompt: Prompt) =>
  prompt.flatMap(({ role, content }) => (role === "user" || role === "assistant" ? turnOf(role, textOf(content)) : []));

/** The user's last run of messages, and what the assistant has said since. Earlier calls stored the rest. */
function currentExchange(prompt: Prompt) {
  const last = prompt.findLastIndex(({ role }) => role === "user");
  const before = prompt.findLastIndex(({ role }, place) => place < last && role !== "user");
  return turnsIn(prompt.slice(before + 1));
}

/** What the block need not repeat. Very long turns are left out, to keep the request small. */
function textsIn(prompt: Prompt): string[] {
  const texts = turnsIn(prompt.slice(-IN_PROMPT.turns)).map(({ content }) => content);
  return texts.filter((text) => text.length <= IN_PROMPT.longest);
}

/**
 * The stable part follows the system prompt, where prompt caches hit. The part that depends on the question goes in
 * the last user message, since some providers take no system message further down.
 */
function withContext(prompt: Prompt, { stable, dynamic }: Context): Prompt {
  const last = prompt.findLastIndex(({ role }) => role === "user");
  const messages = prompt.map((message, place) =>
    dynamic && place === last && message.role === "user"
      ? { ...message, content: [{ type: "text" as const, text: dynamic }, ...message.content] }
      : message,
  );
  const afterSystem = prompt.findIndex(({ role }) => role !== "system");
  if (stable) messages.splice(afterSystem < 0 ? prompt.length : afterSystem, 0, { role: "system", content: stable });
  return messages;
}

/** The same stream. `onEnd` is awaited once, whether it closes, fails or is cancelled, as a TransformStream can't. */
function watched<Part>(source: ReadableStream<Part>, onPart: (part: Part) => void, onEnd: () => Promise<void>) {
  const reader = source.getReader();
  let ending: Promise<void> | undefined;
  const end = () => (ending ??= onEnd());
  return new ReadableStream<Part>({
    async pull(output) {
      const { done, value } = await reader.read().catch(async (error) => {
        await end();
        throw error;
      });
      if (done) return end().then(() => output.close());
      onPart(value);
      output.enqueue(value);
    },
    async cancel(reason) {
      await Promise.all([reader.cancel(reason), end()]);
    },
  });
}
