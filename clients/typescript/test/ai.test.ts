import assert from "node:assert/strict";
import { test } from "node:test";
import { generateText, jsonSchema, type ModelMessage, stepCountIs, streamText, tool, wrapLanguageModel } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { Scrubjay } from "scrubjay";
import { type MiddlewareOptions, memoryMiddleware } from "scrubjay/ai";
import { all, closedUrl, memory, newUser } from "./helpers.js";

type Generated = Awaited<ReturnType<MockLanguageModelV4["doGenerate"]>>;
type Part = Awaited<ReturnType<MockLanguageModelV4["doStream"]>>["stream"] extends ReadableStream<infer P> ? P : never;

const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 },
};
const STOP = { unified: "stop", raw: "stop" } as const;
const reply = (...content: Generated["content"]): Generated => ({ content, finishReason: STOP, usage, warnings: [] });
const text = (text: string) => ({ type: "text", text }) as const;
const toolCall = (toolCallId: string) => ({ type: "tool-call", toolCallId, toolName: "weather", input: "{}" }) as const;

const OPENING: Part[] = [
  { type: "text-start", id: "t" },
  { type: "text-delta", id: "t", delta: "Try the " },
];
const CLOSING: Part[] = [
  { type: "text-delta", id: "t", delta: "river path." },
  { type: "text-end", id: "t" },
  { type: "finish", finishReason: STOP, usage },
];

function chat(
  answers: ConstructorParameters<typeof MockLanguageModelV4>[0],
  options?: MiddlewareOptions,
  client = memory,
) {
  const [user_id, fake] = [newUser(), new MockLanguageModelV4(answers)];
  const model = wrapLanguageModel({ model: fake, middleware: memoryMiddleware(client, { user_id, ...options }) });
  const stored = async (user = user_id) => (await all(memory.messages(user))).map((m) => `${m.role}: ${m.content}`);
  return { user_id, fake, model, stored };
}

/** A stream of these parts, which then does what `last` does. */
function streaming(parts: Part[], last: (output: ReadableStreamDefaultController<Part>) => void) {
  const left = [...parts];
  const stream = new ReadableStream<Part>({
    pull: (output) => (left.length ? output.enqueue(left.shift() as Part) : last(output)),
  });
  return { doStream: { stream } };
}

test("the profile follows the system prompt, and what bears on the question goes beside it", async () => {
  const { user_id, fake, model, stored } = chat({
    doGenerate: reply({ type: "reasoning", text: "Hm." }, text("Yes.")),
  });
  await memory.add(user_id, "I'm allergic to sesame. I love kayaking.", { wait: true });
  const image = { type: "file", data: new Uint8Array(4), mediaType: "image/png" } as const;
  const messages: ModelMessage[] = [
    { role: "user", content: "An example for the model." },
    { role: "assistant", content: "Its answer." },
    { role: "user", content: [text("Is this lake good for kayaking?"), image] },
  ];
  await generateText({ model, system: "Be brief.", messages });

  const prompt = (fake.doGenerateCalls[0]?.prompt ?? []).map(({ role, content }) => role + JSON.stringify(content));
  const expected = [/^system"Be brief/, /^system.*sesame/, /^user.*example/, /^assistant/, /love kayaking.*lake.*png/];
  assert.equal(prompt.length, expected.length);
  for (const [place, pattern] of expected.entries()) assert.match(prompt[place] ?? "", pattern);
  assert.deepEqual((await stored()).slice(1), ["user: Is this lake good for kayaking?", "assistant: Yes."]);
});

test("the block leaves out a message that the prompt holds already", async () => {
  const { user_id, fake, model } = chat({ doGenerate: reply(text("Yes.")) }, { write: false });
  const advice = { role: "assistant", content: "A wetsuit of 4 mm is enough for spring." } as const;
  const question = { role: "user", content: "Which wetsuit did you suggest?" } as const;
  await memory.add(user_id, advice, { wait: true });
  for (const messages of [[question], [advice, question]]) await generateText({ model, messages });
  const told = fake.doGenerateCalls.map(({ prompt }) => JSON.stringify(prompt.at(-1)).includes("4 mm"));
  assert.deepEqual(told, [true, false]);
});

test("the application hears what the user asked of the memory", async (t) => {
  const onStored = t.mock.fn();
  const { model } = chat({ doGenerate: reply(text("Done.")) }, { onStored });
  await generateText({ model, prompt: "Please forget everything you know about me." });
  assert.match(JSON.stringify(onStored.mock.calls[0]?.arguments[0].requests), /forget_all/);
});

test("a loop of tool calls stores each turn once", async () => {
  const steps = [[toolCall("1")], [toolCall("2")], [text("Checking."), toolCall("3")], [text("It is sunny.")]];
  const finishReason = { unified: "tool-calls", raw: "tool_calls" } as const;
  const { model, stored } = chat({ doGenerate: steps.map((parts) => ({ ...reply(...parts), finishReason })) });
  const weather = tool({ inputSchema: jsonSchema({ type: "object" }), execute: async () => "I live in a tool." });
  await generateText({ model, prompt: "How is the weather?", tools: { weather }, stopWhen: stepCountIs(4) });
  assert.deepEqual(await stored(), ["user: How is the weather?", "assistant: Checking.", "assistant: It is sunny."]);
});

test("a streamed reply is stored by the time that the stream ends", async () => {
  const { model, stored } = chat(streaming([...OPENING, ...CLOSING], (output) => output.close()));
  assert.deepEqual(await all(streamText({ model, prompt: "Where to run?" }).textStream), ["Try the ", "river path."]);
  assert.deepEqual(await stored(), ["user: Where to run?", "assistant: Try the river path."]);
});

const BROKEN = {
  fails: streaming(OPENING, (output) => output.error(new Error("reset"))),
  "stops short": streaming(OPENING, (output) => output.close()),
  "reports an error": streaming([...OPENING, { type: "error", error: "overloaded" }, ...CLOSING], (o) => o.close()),
};
for (const [name, answers] of Object.entries(BROKEN)) {
  test(`a stream that ${name} stores the question and no half reply`, async () => {
    const { model, stored } = chat(answers);
    await streamText({ model, prompt: "Where to run?", onError() {} }).consumeStream({ onError() {} });
    assert.deepEqual(await stored(), ["user: Where to run?"]);
  });
}

test("a stream that the reader cancels stores the question alone", async () => {
  const { model, stored } = chat(streaming(OPENING, () => {}));
  const { stream } = await model.doStream({ prompt: [{ role: "user", content: [text("Where to run?")] }] });
  const reader = stream.getReader();
  for (const part of OPENING) assert.deepEqual((await reader.read()).value, part);
  await reader.cancel();
  assert.deepEqual(await stored(), ["user: Where to run?"]);
});

test("a call can name its own user and turn writing off, and the provider hears of neither", async () => {
  const { fake, model, stored } = chat({ doGenerate: reply(text("Hi.")) });
  const user_id = newUser();
  await generateText({ model, prompt: "Hello.", providerOptions: { scrubjay: { user_id }, other: { a: 1 } } });
  await generateText({ model, prompt: "Off the books.", providerOptions: { scrubjay: { write: false } } });
  assert.deepEqual([await stored(user_id), await stored()], [["user: Hello.", "assistant: Hi."], []]);
  assert.deepEqual(fake.doGenerateCalls[0]?.providerOptions, { other: { a: 1 } });
});

test("an outage fails no chat, but a missing user does", async (t) => {
  t.mock.method(console, "warn", () => {});
  t.mock.method(Math, "random", () => 0);
  const [onError, down] = [t.mock.fn(), new Scrubjay({ url: await closedUrl() })];
  const { model } = chat({ doGenerate: reply(text("Hi.")) }, { onError }, down);
  assert.equal((await generateText({ model, prompt: "Hello." })).text, "Hi.");
  assert.equal(onError.mock.calls[0]?.arguments[0].name, "Unavailable");
  await assert.rejects(generateText({ model: chat({}, { user_id: undefined }).model, prompt: "Hello." }), /user_id/);
});
