import { type CallOptions, type Input, type Reply, type Route, Scrubjay, ScrubjayError, Unauthorized } from "scrubjay";
import { apiKey, signOut } from "../shell/key";
import { leaveUser } from "../shell/route";
import { inPlainWords } from "./errors";

/** The gateway itself waits up to 30 s for the workers. */
const TIMEOUT_MS = 40_000;

/** Ends every request of a key when it is signed out, so that no late reply reaches the next person. */
let signedIn = new AbortController();
apiKey.subscribe(() => {
  signedIn.abort();
  signedIn = new AbortController();
});

export const wasAbandoned = (error: Error) => error.name === "AbortError";

export async function request<R extends Route>(route: R, input: Input<R>, call: CallOptions = {}): Promise<Reply<R>> {
  const signal = AbortSignal.any([signedIn.signal, ...(call.signal ? [call.signal] : [])]);
  const client = new Scrubjay({
    url: new URL(".", location.href),
    apiKey: apiKey.get() ?? "",
    timeoutMs: TIMEOUT_MS,
    attempts: 1,
    fetch: (url, init) => fetch(url, { ...init, cache: "no-store" }),
  });
  try {
    return await client.request(route, input, { ...call, signal });
  } catch (error) {
    if (error instanceof Unauthorized) {
      signOut("That key is wrong, revoked or expired.");
      // A mistyped key keeps the link that was being opened.
      if (route !== "GET /keys/self") leaveUser();
    }
    if (error instanceof ScrubjayError) error.message = inPlainWords(error);
    throw error;
  }
}
