import { useMutation } from "@tanstack/preact-query";
import { RotateCw } from "lucide-preact";
import { post } from "../api/http";
import { useList } from "../api/queries";
import type { Message } from "../api/types";
import { count } from "../format";
import { Byline } from "../memories/parts";
import { useSession } from "../shell/session";
import { Badge } from "../ui/Badge";
import { Loaded, ShowMore } from "../ui/states";
import { notify } from "../ui/Toast";

export function FailedMessages() {
  const { asker, canWrite } = useSession();
  const list = useList<Message>("/messages", { ...asker, status: "failed", limit: 10 });
  const retry = useMutation({
    mutationFn: () => post<{ retried: number }>("/messages/retry", asker),
    onSuccess: ({ retried }) => notify(`Retrying ${count(retried, "message")}`),
  });
  return (
    <section class="card" aria-label="Failed messages">
      <header class="row">
        <h2 class="grow">Failed messages</h2>
        {canWrite && (
          <button type="button" disabled={retry.isPending} onClick={() => retry.mutate()}>
            <RotateCw /> Retry all
          </button>
        )}
      </header>
      <Loaded query={list}>
        {({ items }) => (
          <ul class="rows">
            {items.map((message) => (
              <li key={JSON.stringify([message.conversation_id, message.id])}>
                <p class="excerpt">{message.content}</p>
                <div class="meta">
                  <Badge tone="red">{message.error}</Badge>
                  <Byline message={message} />
                </div>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <ShowMore list={list} />
    </section>
  );
}
