import assert from "node:assert/strict";
import { test } from "node:test";
import { Conflict, Forbidden, NotFound, Scrubjay, Unauthorized } from "scrubjay";
import { all, memory, newUser } from "./helpers.js";

test("a memory, from a chat to its erasure", async () => {
  const user = newUser();
  const turn = { id: "a/1", role: "user", parts: [{ type: "text", text: "I live in Porto." }] };
  await memory.add(user, [turn], { conversation_id: "c/1", wait: true });
  const [found] = (await memory.search(user, "Where do I live?")).memories;
  assert.equal(found?.fact, "I live in Porto");
  assert.match((await memory.context(user, "Where do I live?")).text, /Porto/);
  assert.equal((await memory.getMessage(user, "c/1", "a/1")).content, "I live in Porto.");

  const { id, version } = found;
  assert.equal((await memory.update(id, { importance_score: 0.9, version, all_scopes: true })).pinned, true);
  await assert.rejects(memory.update(id, { fact: "I live in Faro", version }), Conflict);
  assert.equal((await memory.history(id)).edits.length, 1);
  assert.equal(await memory.delete(id), undefined);
  await assert.rejects(memory.get(id), NotFound);
  assert.equal((await memory.deleteConversation(user, "c/1")).messages, 1);
});

test("a list is fetched a page at a time, and takes dates and metadata", async (t) => {
  const user = newUser();
  const facts = ["Keeps bees", "Plays chess", "Speaks Welsh"];
  for (const [day, fact] of facts.entries()) {
    await memory.remember(user, fact, { timestamp: new Date(Date.UTC(2024, 0, day + 1)), metadata: { day } });
  }
  const counted = t.mock.fn(fetch);
  const list = new Scrubjay({ fetch: counted }).memories(user, { limit: 2, sort: "oldest" });
  const first = await list.next();
  assert.equal(counted.mock.callCount(), 1);
  assert.deepEqual([first.value?.fact, ...(await all(list)).map(({ fact }) => fact)], facts);
  assert.equal(counted.mock.callCount(), 2);
  assert.equal((await all(memory.memories(user, { since: new Date("2024-01-03") }))).length, 1);
  assert.equal((await memory.memories(user, { metadata: { day: 1 } }).next()).value?.fact, "Plays chess");
});

test("a write whose answer was lost is stored once", async (t) => {
  t.mock.method(Math, "random", () => 0);
  let lost = false;
  const losingOne: typeof fetch = async (...request) => {
    const response = await fetch(...request);
    if (lost) return response;
    lost = true;
    throw new TypeError("connection reset");
  };
  const user = newUser();
  await new Scrubjay({ fetch: losingOne }).add(user, "Good morning.");
  assert.equal((await all(memory.messages(user))).length, 1);
});

test("an export streams into another user, graph and all", async () => {
  const [user, copy] = [newUser(), newUser()];
  await memory.remember(user, "My sister Ines works at Globex");
  await memory.importUser(copy, await memory.exportUser(user));
  assert.equal((await memory.deleteUser(user)).memories, 1);
  assert.ok((await all(memory.entities(copy))).some(({ name }) => name === "Globex"));
  assert.ok((await memory.paths(copy, "Ines")).paths.length);
});

test("a policy is set, and memories are erased by a filter", async () => {
  const user = newUser();
  await memory.remember(user, "Keeps bees", { tags: ["hobby"] });
  assert.equal((await memory.deleteMemories(user, { tag: "hobby" })).memories, 1);
  await memory.setPolicy({ user_id: user, paused: true });
  assert.equal((await memory.policy(user)).paused, true);
});

test("each refusal has its class, and names its cause", async () => {
  const { key } = await memory.createKey({ read_only: true });
  await assert.rejects(new Scrubjay({ apiKey: key }).add("ana", "Hi"), Forbidden);
  await assert.rejects(new Scrubjay({ apiKey: "wrong" }).whoami(), Unauthorized);
  await assert.rejects(memory.search("ana", "tea", { top_k: 500 }), { name: "InvalidRequest", message: /top_k/ });
});

test("any route can be called by name, and the compiler checks the call", async () => {
  const page = await memory.request("GET /memories", { query: { user_id: newUser() } });
  assert.equal(page.total satisfies number, 0);
  assert.ok((await memory.request("GET /readyz")).checks);
  // @ts-expect-error: `user_id` is required.
  await assert.rejects(memory.request("GET /memories", { query: {} }), /user_id/);
  // @ts-expect-error: no such option.
  await assert.rejects(memory.search("ana", "tea", { topK: 3 }), /topK/);
  // @ts-expect-error: no such route.
  await assert.rejects(memory.request("GET /recollections"), NotFound);
});
