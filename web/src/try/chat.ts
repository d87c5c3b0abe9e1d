import { keepPreviousData, useMutation, useQuery } from "@tanstack/preact-query";
import { useEffect } from "preact/hooks";
import demoChat from "../../../scrubjay/demo_chat.json";
import { queryClient, read } from "../api/queries";
import { request } from "../api/request";
import { words } from "../format";
import { watching } from "../messages/parts";
import { apiKey } from "../shell/key";
import { useSession } from "../shell/session";
import { createStore, useStore } from "../store";
import { notify } from "../ui/Toast";

type Batch = (typeof demoChat)[number];

/**
 * The ids of the conversations held on this page, by user. They outlive the view, so that one can look around and
 * come back. The words are always the server's, so they go when they are erased there.
 */
const held = createStore(new Map<string, string[]>());
apiKey.subscribe(() => held.set(new Map()));

const TYPED = "page-";

export function useChat() {
  const { user, asker } = useSession();
  const conversations = useStore(held).get(user) ?? [];

  const thread = useQuery({
    queryKey: ["thread", asker, conversations],
    async queryFn({ signal }) {
      const list = (conversation_id: string) =>
        read("GET /messages", { query: { ...asker, conversation_id, results: true, limit: 1000 } }, signal);
      return (await Promise.all(conversations.map(list))).flatMap((page) => page.items);
    },
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => watching(state.data),
  });
  // A message that was read or erased changes the context block too.
  useEffect(() => {
    if (thread.data) queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "thread" });
  }, [thread.data]);

  const sending = useMutation({
    meta: { movesNothing: true },
    async mutationFn(batches: Batch[]) {
      const ids = new Set([...conversations, ...batches.map((batch) => batch.conversation_id)]);
      held.set(new Map(held.get()).set(user, [...ids]));
      for (const batch of batches) {
        const { stored, warnings, withheld } = await request("POST /messages", { body: { ...batch, user_id: user } });
        const reasons = Object.keys(withheld).map(words).join(", ");
        const warning = stored === 0 && reasons ? `Nothing was stored, because of: ${reasons}.` : warnings[0];
        if (warning) notify(warning, { kind: "error" });
      }
    },
  });

  function say(content: string, onError: () => void) {
    const now = new Date().toISOString();
    const conversation_id = conversations.find((id) => id.startsWith(TYPED)) ?? TYPED + now;
    sending.mutate([{ conversation_id, messages: [{ id: now, role: "user", content }] }], { onError });
  }

  const [typed] = sending.isPending && sending.variables !== demoChat ? (sending.variables[0]?.messages ?? []) : [];
  return {
    thread,
    /** What was typed and is not in the thread yet. */
    outgoing: thread.data?.some(({ id }) => id === typed?.id) ? undefined : typed?.content,
    busy: sending.isPending,
    playDemo: () => sending.mutate(demoChat),
    say,
  };
}
