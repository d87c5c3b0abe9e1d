/** The base of every error that a call throws. `status` is the HTTP status, if there was an answer. */
export class ScrubjayError extends Error {
  override name = "ScrubjayError";
  readonly status: number | undefined;

  constructor(detail: string, status?: number, options?: ErrorOptions) {
    super(detail, options);
    this.status = status;
  }
}

/** 400, 413 or 422: the request is wrong, and the message names the field. */
export class InvalidRequest extends ScrubjayError {
  override name = "InvalidRequest";
}

/** 401: the key is missing, wrong, revoked or expired. */
export class Unauthorized extends ScrubjayError {
  override name = "Unauthorized";
}

/** 403: the key may not do this. */
export class Forbidden extends ScrubjayError {
  override name = "Forbidden";
}

/** 404: it doesn't exist, or the caller may not see it. */
export class NotFound extends ScrubjayError {
  override name = "NotFound";
}

/** 409: a version is stale, or an id or idempotency key was used for something else. */
export class Conflict extends ScrubjayError {
  override name = "Conflict";
}

/** Scrubjay is down or busy, so the same call may work later. */
export class Unavailable extends ScrubjayError {
  override name = "Unavailable";
  /** The seconds that the server asked the caller to wait. */
  retryAfter: number | undefined;
  /** The request certainly had no effect. */
  untouched = false;
}

/** The fact is stored, and becomes a memory when the workers reach it. */
export class StillPending extends ScrubjayError {
  override name = "StillPending";
}

const BY_STATUS: Record<number, typeof ScrubjayError> = {
  400: InvalidRequest,
  401: Unauthorized,
  403: Forbidden,
  404: NotFound,
  409: Conflict,
  413: InvalidRequest,
  422: InvalidRequest,
};
const NEVER_CONNECTED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"];

/** The error for an answer that is no success. */
export async function refusal(response: Response, url: URL): Promise<ScrubjayError> {
  const { status, headers } = response;
  // A proxy's error page is no problem document.
  const problem = await response.json().catch(() => null);
  let detail = typeof problem?.detail === "string" ? problem.detail : `${url.host} answered ${status}`;
  if (status < 400) detail = `${url.host} redirects. Use the address that it points to: ${headers.get("Location")}`;
  if (status < 500 && status !== 429) return new (BY_STATUS[status] ?? ScrubjayError)(detail, status);
  const error = new Unavailable(detail, status);
  error.untouched = status === 429;
  error.retryAfter = Number(headers.get("Retry-After")) || undefined;
  return error;
}

/** The error for a `fetch` that failed. Only Node says why, so elsewhere the request may have had an effect. */
export function noAnswer(failure: unknown, url: URL): Unavailable {
  const { message, cause } = failure as { message: string; cause?: { code?: string; message?: string } };
  const reason = cause?.code ?? cause?.message ?? message;
  const error = new Unavailable(`No answer from ${url.origin}: ${reason}`, undefined, { cause: failure });
  error.untouched = NEVER_CONNECTED.includes(reason);
  return error;
}
