import { useQuery } from "@tanstack/preact-query";
import type { Message, MessageHit } from "scrubjay";
import { read } from "../api/queries";
import { moment } from "../format";
import { href, NO_DRAWER, type Route } from "../shell/route";
import { useSession } from "../shell/session";

type Said = Message | MessageHit;

export interface MessageRef {
  user_id: string;
  conversation_id: string;
  message_id: string;
}

/** A message's id is its own only within its user's conversation. */
export const keyOf = ({ user_id, conversation_id, id }: Said) => JSON.stringify([user_id, conversation_id, id]);

export const toMessage = ({ user_id, conversation_id, id }: Said): Route => ({
  ...NO_DRAWER,
  user: user_id,
  in: conversation_id,
  message: id,
});

/** The milliseconds between two looks at messages: they are read, fail or are erased without the page's doing. */
export const watching = (messages: Message[] = []) =>
  messages.some(({ status }) => status === "pending") ? 400 : 3000;

/** `null` if it is no longer kept. It goes by the list, since a path can't hold an id such as `..`. */
export function useMessage(ref: MessageRef, { watched = false } = {}) {
  const query = { ...useSession().scopes, ...ref, results: watched };
  return useQuery({
    queryKey: ["message", query],
    queryFn: async ({ signal }) => (await read("GET /messages", { query }, signal)).items[0] ?? null,
    refetchInterval: ({ state }) => watched && watching(state.data ? [state.data] : []),
  });
}

export function MessageLink({ message }: { message: Said }) {
  return (
    <a class="excerpt" dir="auto" href={href(toMessage(message))}>
      {message.content}
    </a>
  );
}

export function Byline({ message }: { message: Said }) {
  const parts = [message.name ?? message.role, moment(message.timestamp), message.project, message.conversation_id];
  return <span>{parts.filter(Boolean).join(" · ")}</span>;
}
