import { useMutation } from "@tanstack/preact-query";
import demoChat from "../../../scrubjay/demo_chat.json";
import { post } from "../api/http";
import type { Accepted, Result } from "../api/types";
import { apiKey } from "../shell/key";
import { useSession } from "../shell/session";
import { createStore, useStore } from "../store";

interface Batch {
  conversation_id: string;
  messages: { role: string; content: string }[];
}

export interface Turn {
  role: string;
  content: string;
  results: Result[];
  /** Why it has no results. */
  note: string;
}

/** What was said on this page, by user. It outlives the view, so that one can look around and come back. */
const threads = createStore(new Map<string, Turn[]>());
apiKey.subscribe(() => threads.set(new Map()));

const setThread = (user: string, turns: Turn[]) => threads.set(new Map(threads.get()).set(user, turns));
export const clearThread = (user: string) => setThread(user, []);

const CONVERSATION = `page-${new Date().toISOString()}`;

function turnsOf({ messages }: Batch, { conversation_id, message_ids, results, stored }: Accepted): Turn[] {
  const saidIn = (index: number) => (result: Result) =>
    result.memory.sources.some(
      (source) => source.conversation_id === conversation_id && source.message_id === message_ids[index],
    );
  const note = !results
    ? "Stored, and still being processed"
    : stored
      ? "No fact here. Still searchable."
      : "Sent before";
  // A retraction's memory has its sources in earlier messages.
  const resultsOf = (index: number) => (messages.length === 1 ? results : results?.filter(saidIn(index))) ?? [];
  return messages.map(({ role, content }, index) => ({ role, content, results: resultsOf(index), note }));
}

export function useChat() {
  const { user } = useSession();
  const sending = useMutation({
    async mutationFn(batches: Batch[]) {
      for (const batch of batches) {
        const accepted = await post<Accepted>("/messages", { ...batch, user_id: user, wait: true });
        setThread(user, [...(threads.get().get(user) ?? []), ...turnsOf(batch, accepted)]);
      }
    },
  });
  return {
    turns: useStore(threads).get(user) ?? [],
    busy: sending.isPending,
    playDemo: () => sending.mutate(demoChat),
    say: (content: string, onError?: () => void) =>
      sending.mutate([{ conversation_id: CONVERSATION, messages: [{ role: "user", content }] }], { onError }),
  };
}
