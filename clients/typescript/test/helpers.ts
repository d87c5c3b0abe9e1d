// tests/e2e/typescript runs these tests against the packed client, with SCRUBJAY_URL and SCRUBJAY_API_KEY set.
import { createServer } from "node:net";
import { Scrubjay } from "scrubjay";

export const memory = new Scrubjay();

export const newUser = () => `team/${crypto.randomUUID()} é?`;

export async function all<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

/** An address on this machine at which nothing listens. */
export async function closedUrl(): Promise<string> {
  const server = createServer().listen(0, "127.0.0.1");
  await new Promise((resolve) => server.once("listening", resolve));
  const { port } = server.address() as { port: number };
  await new Promise((resolve) => server.close(resolve));
  return `http://127.0.0.1:${port}`;
}
