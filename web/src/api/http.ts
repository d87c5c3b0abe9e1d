import { apiKey, signOut } from "../shell/key";

export type Query = Record<string, string | number | boolean | undefined>;

class ApiError extends Error {
  constructor(
    message: string,
    readonly status = 0,
  ) {
    super(message);
  }
}

export const isNotFound = (error: unknown) => error instanceof ApiError && error.status === 404;

/** A template for paths: an id may hold any character. */
export const path = (parts: TemplateStringsArray, ...ids: string[]) =>
  String.raw(parts, ...ids.map(encodeURIComponent));

export async function reach(url: string, init?: RequestInit) {
  try {
    return await fetch(url, { cache: "no-store", ...init });
  } catch {
    throw new ApiError("Scrubjay is not answering. Check that it is running.");
  }
}

export async function request(method: string, route: string, query: Query = {}, body?: object) {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  const response = await reach(`api/v1${route}?${new URLSearchParams(given)}`, {
    method,
    headers: { "X-API-Key": apiKey.get() ?? "", "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
  });
  if (response.ok) return response;
  if (response.status === 401) signOut("That key is wrong, revoked or expired.");
  // A proxy in front of the gateway may answer with something other than a problem document.
  const problem = await response.json().catch(() => ({}));
  throw new ApiError(problem.detail ?? `The server answered ${response.status}.`, response.status);
}

export const get = async <Reply>(route: string, query?: Query): Promise<Reply> =>
  (await request("GET", route, query)).json();

export const post = async <Reply>(route: string, body: object): Promise<Reply> =>
  (await request("POST", route, {}, body)).json();
