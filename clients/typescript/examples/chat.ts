// A streaming chat with memory, for any OpenAI-compatible model. It needs a running Scrubjay and SCRUBJAY_API_KEY.
//
//   npm install ai zod @ai-sdk/openai-compatible ./scrubjay-*.tgz
//   OPENAI_BASE_URL=http://127.0.0.1:11434/v1 OPENAI_MODEL=llama3.2 npx tsx chat.ts ana
import { createInterface } from "node:readline";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { type ModelMessage, streamText, wrapLanguageModel } from "ai";
import { Scrubjay } from "scrubjay";
import { memoryMiddleware } from "scrubjay/ai";

const { OPENAI_BASE_URL = "https://api.openai.com/v1", OPENAI_API_KEY, OPENAI_MODEL = "gpt-4o-mini" } = process.env;
const provider = createOpenAICompatible({ name: "chat", baseURL: OPENAI_BASE_URL, apiKey: OPENAI_API_KEY });

const model = wrapLanguageModel({
  model: provider(OPENAI_MODEL),
  middleware: memoryMiddleware(new Scrubjay(), {
    user_id: process.argv[2],
    conversation_id: crypto.randomUUID(),
  }),
});

const messages: ModelMessage[] = [];
for await (const line of createInterface({ input: process.stdin })) {
  messages.push({ role: "user", content: line });
  const result = streamText({ model, system: "You are a helpful assistant.", messages });
  for await (const piece of result.textStream) process.stdout.write(piece);
  process.stdout.write("\n");
  messages.push({ role: "assistant", content: await result.text });
}
