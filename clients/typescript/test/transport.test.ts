import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type TestContext, test } from "node:test";
import { inspect } from "node:util";
import { type ClientOptions, InvalidRequest, Scrubjay, ScrubjayError, StillPending, Unavailable } from "scrubjay";
import { closedUrl } from "./helpers.js";

type Answer = (response: ServerResponse) => void;

const json =
  (status: number, body: object = {}, headers = {}): Answer =>
  (response) =>
    response.writeHead(status, { "Content-Type": "application/json", ...headers }).end(JSON.stringify(body));
const hangUp: Answer = (response) => response.destroy();
const silence: Answer = () => {};

/** A server that gives these answers in turn, and then the last one again. */
async function serving(t: TestContext, answers: Answer[], options?: ClientOptions) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    const answer = answers[Math.min(requests.push(request), answers.length) - 1];
    request.resume().on("end", () => answer?.(response));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  t.mock.method(Math, "random", () => 0);
  const url = `http://127.0.0.1:${(server.address() as { port: number }).port}`;
  return { requests, url, client: new Scrubjay({ url, apiKey: "secret-key", ...options }) };
}

test("a write is sent again under the same idempotency key, and the next write under another", async (t) => {
  const { client, requests } = await serving(t, [hangUp, json(503), json(200)]);
  await client.add("ana", "Hello");
  await client.add("ana", "Hello");
  await client.add("ana", "Hello", {}, { idempotencyKey: "mine" });
  const keys = requests.map((request) => request.headers["idempotency-key"]);
  assert.deepEqual(
    keys.map((key) => keys.indexOf(key)),
    [0, 0, 0, 3, 4],
  );
  assert.equal(keys[4], "mine");
});

const RETRIES: [string, (client: Scrubjay) => Promise<unknown>, Answer, number][] = [
  ["a read after a 503", (client) => client.get("m"), json(503), 4],
  ["a search after a broken connection", (client) => client.search("ana", "tea"), hangUp, 4],
  ["a boost after a 429", (client) => client.boost("m"), json(429), 4],
  ["a boost after a 503", (client) => client.boost("m"), json(503), 1],
  ["a boost after a broken connection", (client) => client.boost("m"), hangUp, 1],
  ["an upload after a 429", (client) => client.importUser("ana", "{}"), json(429), 1],
  ["a read after a 404", (client) => client.get("m"), json(404), 1],
  ["a read with two attempts", (client) => client.get("m", {}, { attempts: 2 }), json(500), 2],
];
for (const [name, call, answer, times] of RETRIES) {
  test(`${name} is sent ${times} times`, async (t) => {
    const { client, requests } = await serving(t, [answer]);
    await assert.rejects(call(client), ScrubjayError);
    assert.equal(requests.length, times);
  });
}

test("any call is sent again if it never connected", async (t) => {
  t.mock.method(Math, "random", () => 0);
  const counted = t.mock.fn(fetch);
  const client = new Scrubjay({ url: await closedUrl(), apiKey: "k", fetch: counted });
  await assert.rejects(client.boost("m"), { name: "Unavailable", message: /ECONNREFUSED/, untouched: true });
  assert.equal(counted.mock.callCount(), 4);
});

test("a pause follows Retry-After up to 30 seconds, and an abort ends it", async (t) => {
  for (const [asked, expected] of [
    [7, 7000],
    [3600, 30_000],
  ]) {
    const abort = new AbortController();
    const busy = async () => Response.json({}, { status: 429, headers: { "Retry-After": `${asked}` } });
    const realTimer = setTimeout;
    const timers = t.mock.method(globalThis, "setTimeout", (callback: () => void, ms: number) => {
      if (ms < 60_000) queueMicrotask(() => abort.abort(new Error(`stopped in a pause of ${ms}`)));
      return realTimer(callback, ms);
    });
    const call = new Scrubjay({ apiKey: "k", fetch: busy }).get("m", {}, { signal: abort.signal });
    await assert.rejects(call, { message: `stopped in a pause of ${expected}` });
    timers.mock.restore();
  }
});

test("the timeout covers the headers and the body", async (t) => {
  const stalled: Answer = (response) => response.writeHead(200, { "Content-Type": "application/json" }).write("{");
  for (const answer of [silence, stalled]) {
    const { client } = await serving(t, [answer], { timeoutMs: 50, attempts: 1 });
    await assert.rejects(client.get("m"), { name: "Unavailable", message: /timed out after 50 ms/ });
  }
});

test("a redirect is not followed, since it would take the key along", async (t) => {
  const other = await serving(t, [json(200)]);
  const { client } = await serving(t, [json(307, {}, { Location: other.url })]);
  await assert.rejects(client.whoami(), { status: 307, message: new RegExp(`points to: ${other.url}`) });
  assert.equal(other.requests.length, 0);
});

test("another server's page is an outage, not a reply", async (t) => {
  for (const status of [200, 502]) {
    const { client } = await serving(t, [
      (reply) => reply.writeHead(status, { "Content-Type": "text/html" }).end("<p>"),
    ]);
    await assert.rejects(client.get("m"), { name: "Unavailable", status });
  }
});

test("with failOpen, an outage gives an empty block, and a wrong key still throws", async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const { client, requests } = await serving(t, [json(503), json(401)]);
  const { text, warnings } = await client.context("ana", "tea", {}, { failOpen: true });
  assert.deepEqual([text, warnings.length, requests.length, warn.mock.callCount()], ["", 1, 1, 1]);
  await assert.rejects(client.context("ana", "tea", {}, { failOpen: true }), { name: "Unauthorized" });
});

test("a fact that waits in the queue, and a stack that is not ready, are told apart from outages", async (t) => {
  const { client } = await serving(t, [json(202, { stored: 1 }), json(503, { ready: false }), json(503)]);
  await assert.rejects(client.remember("ana", "Keeps bees"), StillPending);
  assert.equal((await client.ready()).ready, false);
  await assert.rejects(client.stats(), Unavailable);
});

test("a download that lacks its last line fails", async (t) => {
  const { client } = await serving(t, [(response) => response.end('{"kind": "header"}\n{"kind": "mem')]);
  await assert.rejects(new Response(await client.exportUser("ana")).text(), /broke off/);
});

test("an id can't climb out of its route", async (t) => {
  const { client, requests } = await serving(t, [json(200)]);
  for (const id of ["", ".", "..", undefined]) await assert.rejects(client.delete(id as string), InvalidRequest);
  await client.get("../users/a b?#");
  assert.deepEqual(
    requests.map(({ url }) => url),
    ["/api/v1/memories/..%2Fusers%2Fa%20b%3F%23"],
  );
});

test("the address and the key are checked, and the key is never shown", () => {
  assert.equal(new Scrubjay({ url: "https://example.org/memory/api/v1/" }).url, "https://example.org/memory");
  assert.throws(() => new Scrubjay({ url: "localhost:8420" }), /must start with http/);
  assert.throws(() => new Scrubjay({ apiKey: " " }), /No key/);
  assert.throws(() => new Scrubjay({ apiKey: "a\nb" }), /characters that no key has/);
  assert.doesNotMatch(inspect(new Scrubjay({ apiKey: "secret-key" }), { showHidden: true }), /secret-key/);
});
