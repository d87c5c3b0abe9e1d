// mem0's own JavaScript client against Scrubjay.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Memory } from "mem0ai";
import { all, memory, newUser } from "./helpers.js";

// It reads this on import, and only the lower-case word turns its reports off.
process.env.MEM0_TELEMETRY = "false";
const { MemoryClient, MemoryNotFoundError } = await import("mem0ai");

const realFetch = fetch;
const refusedUrls: string[] = [];
globalThis.fetch = async (url, init) => {
  if (String(url).startsWith(`${memory.url}/`)) return realFetch(url, init);
  refusedUrls.push(String(url));
  throw new Error("Only the gateway may be called");
};
after(() => assert.deepEqual(refusedUrls, []));

const called = new Set<string | symbol>();
const client = new Proxy(new MemoryClient({ apiKey: process.env.SCRUBJAY_API_KEY ?? "", host: memory.url }), {
  get(target, name) {
    called.add(name);
    return Reflect.get(target, name).bind(target);
  },
});

async function save(content: string, options: object): Promise<string> {
  // The client's types say that this is a list. mem0's server, like Scrubjay, wraps it.
  const added: unknown = await client.add([{ role: "user", content }], { infer: false, ...options });
  return (added as { results: Memory[] }).results[0]?.id ?? "";
}

const texts = ({ results }: { results: Memory[] }) => results.map((each) => each.memory).sort();
const factsOf = async (userId: string) => texts(await client.getAll({ filters: { userId } }));

test("a memory from add to delete", async () => {
  await client.ping();
  const userId = newUser();
  const options = { userId, agentId: "guide", metadata: { homeTown: true }, infer: true, source: "CLI" };
  const old = await save("I live in Porto.", { ...options, timestamp: 1_700_000_000 });
  const id = await save("I moved to Braga.", options);

  const filters = { AND: [{ userId }, { agentId: "guide" }, { createdAt: { gte: "2024-01-01" } }] };
  const [hit] = (await client.search("Where do I live?", { filters, topK: 1, source: "OPENCLAW" })).results;
  assert.deepEqual([hit?.id, hit?.userId, hit?.agentId, hit?.metadata], [id, userId, "guide", { homeTown: true }]);
  assert.deepEqual(texts(await client.getAll({ filters: { userId, metadata: { home_town: true } } })), []);

  await client.update(id, { text: "I live in Faro", expirationDate: "2999-01-01" });
  assert.equal((await client.get(id)).expirationDate, "2999-01-01");
  const wordings = (await client.history(id)).map((step) => step.newMemory);
  assert.deepEqual(wordings, ["I live in Porto", "I moved to Braga", "I live in Faro"]);

  await client.delete(id, { deleteLinked: true });
  await assert.rejects(client.get(old), MemoryNotFoundError);
});

test("pages and batches", async () => {
  const userId = newUser();
  const [chess, bees] = [await save("Plays chess", { userId }), await save("Keeps bees", { userId })];
  const page = await client.getAll({ filters: { user_id: userId }, page: 2, pageSize: 1 });
  assert.deepEqual([page.count, page.next, texts(page)], [2, null, ["Plays chess"]]);
  await client.batchUpdate([{ memoryId: chess, text: "Plays go" }]);
  await client.batchDelete([bees]);
  assert.deepEqual(await factsOf(userId), ["Plays go"]);
});

test("a run, an agent or an app is erased from its users' memory", async () => {
  const userId = newUser();
  await save("Plays chess", { userId, runId: "r1" });
  await save("Keeps bees", { userId, agentId: "coach" });
  await save("Speaks Welsh", { userId, appId: "pub" });
  await client.deleteAll({ runId: "r1" });
  assert.deepEqual(await factsOf(userId), ["Keeps bees", "Speaks Welsh"]);
  await client.deleteUsers({ agentId: "coach" });
  assert.deepEqual(await factsOf(userId), ["Speaks Welsh"]);
  await assert.rejects(client.deleteAll(), /name whose memories/);
  await client.deleteAll({ userId, appId: "pub" });
  assert.deepEqual(await all(memory.messages(userId)), []);
});

test("users are listed and erased", async () => {
  await save("Plays chess", { userId: "17" });
  await save("Keeps bees", { userId: "ana" });
  assert.equal((await client.users({ page: 2, pageSize: 1 })).results[0]?.name, "ana");
  await client.deleteUser({ entity_id: 17, entity_type: "user" });
  assert.deepEqual([await factsOf("17"), await factsOf("ana")], [[], ["Keeps bees"]]);
  await client.deleteUsers();
  assert.equal((await client.users()).count, 0);
});

test("what is not served says so", async () => {
  const webhook = { webhookId: "w", name: "w", url: memory.url, eventTypes: [] };
  const calls = {
    projects: [() => client.getProject({}), () => client.updateProject({ decay: true })],
    webhooks: [
      () => client.getWebhooks(),
      () => client.createWebhook(webhook),
      () => client.updateWebhook(webhook),
      () => client.deleteWebhook(webhook),
    ],
    feedback: [() => client.feedback({ memoryId: "m" })],
    profiles: [
      () => client.getProfile({ entityId: "team/ana" }),
      () => client.generateProfile({ entityId: "ana" }),
      () => client.getProfileSettings(),
      () => client.updateProfileSettings({ enabled: true }),
      () => client.sampleProfiles(),
      () => client.getProfileJob("j"),
    ],
    exports: [
      () => client.createMemoryExport({ filters: {}, schema: {} }),
      () => client.getMemoryExport({ filters: {} }),
    ],
  };
  for (const [part, each] of Object.entries(calls)) {
    for (const call of each) await assert.rejects(call, { name: "ValidationError", message: RegExp(`mem0's ${part}`) });
  }
  await assert.rejects(client.update("m", { timestamp: 1 }), /timestamp: is not a known field/);
});

test("the tests above made every call that the client has", () => {
  const calls = Object.getOwnPropertyNames(MemoryClient.prototype).filter((name) => !/^(_|constructor)/.test(name));
  assert.deepEqual(
    calls.filter((name) => !called.has(name)),
    [],
  );
});
