import { noAnswer, refusal, ScrubjayError, Unavailable } from "./errors.js";
import { type AnyInput, API, type Input, type Item, type ListRoute, type Reply, type Route, urlOf } from "./routes.js";
import { KEYED_ROUTES, type Page, RAW_ROUTES } from "./schema.js";

export interface ClientOptions {
  /** By default `SCRUBJAY_URL`, else `http://127.0.0.1:8420`. */
  url?: string | URL;
  /** By default `SCRUBJAY_API_KEY`. */
  apiKey?: string;
  /** For each attempt. 60,000 by default; `Infinity` for none. */
  timeoutMs?: number;
  /** 4 by default. */
  attempts?: number;
  fetch?: typeof fetch;
}

export interface CallOptions extends Pick<ClientOptions, "timeoutMs" | "attempts"> {
  /** Ends the call, with the signal's reason as its error. */
  signal?: AbortSignal;
  /** For `add` and `remember`, in place of a random one: it makes a retry from another process safe too. */
  idempotencyKey?: string;
}

/** For a call that is answered when the whole of the data has been handled, however much that is. */
export const PATIENT = { timeoutMs: Infinity };

type Arguments<R extends Route> =
  object extends Input<R> ? [input?: Input<R>, call?: CallOptions] : [input: Input<R>, call?: CallOptions];

const READING_POSTS: Route[] = [
  "POST /search",
  "POST /context",
  "POST /extract-memory",
  "POST /messages/explain",
  "POST /graph/query",
];
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 30_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Sends a typed request to any route, with timeouts and safe retries. */
export class Transport {
  readonly url: string;
  // Private fields keep the key out of `console.log(client)`.
  readonly #apiKey: string;
  readonly #timeoutMs: number;
  readonly #attempts: number;
  readonly #fetch: typeof fetch | undefined;

  constructor(options: ClientOptions = {}) {
    const environment = (globalThis as { process?: { env?: Record<string, string | undefined> } }).process?.env;
    this.url = baseUrl(String(options.url || environment?.SCRUBJAY_URL || "http://127.0.0.1:8420"));
    this.#apiKey = (options.apiKey ?? environment?.SCRUBJAY_API_KEY ?? "").trim();
    if (!this.#apiKey) throw new ScrubjayError(`No key for ${this.url}. Pass apiKey, or set SCRUBJAY_API_KEY.`);
    if (/[^ -~]/.test(this.#apiKey)) throw new ScrubjayError("The key holds characters that no key has");
    this.#timeoutMs = options.timeoutMs ?? 60_000;
    this.#attempts = options.attempts ?? 4;
    this.#fetch = options.fetch;
  }

  /** Calls any route: `request("GET /memories/{memory_id}", { path: { memory_id } })`. */
  request<R extends Route>(route: R, ...[input, call]: Arguments<R>): Promise<Reply<R>> {
    return this.#send(route, (input ?? {}) as AnyInput, call) as Promise<Reply<R>>;
  }

  /** Every item of a list. A page is fetched when the loop reaches it. */
  async *paginate<R extends ListRoute>(route: R, ...[input, call]: Arguments<R>): AsyncGenerator<Item<R>, void> {
    const { query, ...rest } = (input ?? {}) as AnyInput;
    let cursor = query?.cursor;
    do {
      const page = (await this.#send(route, { ...rest, query: { ...query, cursor } }, call)) as Page<Item<R>>;
      yield* page.items;
      cursor = page.next_cursor;
    } while (cursor);
  }

  async #send(route: Route, input: AnyInput, call: CallOptions = {}): Promise<unknown> {
    const [method, template] = route.split(" ") as [string, string];
    const url = urlOf(this.url, template, input);
    const headers = new Headers({ "X-API-Key": this.#apiKey });
    if (KEYED_ROUTES.includes(route)) headers.set("Idempotency-Key", call.idempotencyKey ?? randomKey());
    const body = input.file ?? JSON.stringify(input.body);
    if (body) headers.set("Content-Type", input.file ? "application/x-ndjson" : "application/json");
    // Following a redirect would hand the key to whatever it names. A stream as the body needs `duplex`.
    const init = { method, headers, body, redirect: "manual", duplex: "half" } as const;

    // A call that may have taken effect is sent again only if that changes nothing.
    const repeatable = method === "GET" || READING_POSTS.includes(route) || KEYED_ROUTES.includes(route);
    const attempts = input.file ? 1 : (call.attempts ?? this.#attempts);
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#attempt(route, url, init, call);
      } catch (error) {
        call.signal?.throwIfAborted();
        if (!(error instanceof Unavailable && (repeatable || error.untouched) && attempt < attempts)) throw error;
        const wanted = error.retryAfter ? error.retryAfter * 1000 : Math.random() * FIRST_PAUSE_MS * 2 ** (attempt - 1);
        await pause(Math.min(wanted, LONGEST_PAUSE_MS), call.signal);
      }
    }
  }

  async #attempt(route: Route, url: URL, init: RequestInit, call: CallOptions): Promise<unknown> {
    const timeoutMs = Math.min(call.timeoutMs ?? this.#timeoutMs, LONGEST_TIMER_MS);
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(new Error(`timed out after ${timeoutMs} ms`)), timeoutMs);
    const signal = call.signal ? AbortSignal.any([call.signal, timeout.signal]) : timeout.signal;
    try {
      return await read(route, url, await (this.#fetch ?? fetch)(url, { ...init, signal }));
    } catch (error) {
      throw error instanceof ScrubjayError ? error : noAnswer(error, url);
    } finally {
      clearTimeout(timer);
    }
  }
}

async function read(route: Route, url: URL, response: Response): Promise<unknown> {
  const type = response.headers.get("Content-Type") ?? "";
  const isJson = type.startsWith("application/json");
  const reportsNotReady = route === "GET /readyz" && response.status === 503 && isJson;
  if (!response.ok && !reportsNotReady) throw await refusal(response, url);
  if (response.status === 204) return undefined;
  if (isJson) return response.json();
  if (RAW_ROUTES.includes(route)) return response;
  await response.body?.cancel();
  throw new Unavailable(`${url.host} does not answer as Scrubjay does (it sent ${type || "no type"})`, response.status);
}

function baseUrl(given: string): string {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new ScrubjayError("The URL must start with http:// or https://");
  if (url.username || url.password) throw new ScrubjayError("The URL can't hold a user name or password");
  return url.origin + url.pathname.replace(new RegExp(`(${API})?/*$`), "");
}

// `crypto.randomUUID` is missing from pages that are served over plain HTTP.
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Waits, but no longer than until the signal aborts. The next attempt then fails at once. */
function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", finish);
      resolve();
    };
    const timer = setTimeout(finish, ms);
    signal?.addEventListener("abort", finish);
  });
}
