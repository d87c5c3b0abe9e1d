import { useList } from "../api/queries";
import { count } from "../format";
import { Byline, keyOf, MessageLink } from "../messages/parts";
import { RetryButton } from "../messages/RetryButton";
import { useSession } from "../shell/session";
import { Badge } from "../ui/Badge";
import { Loaded, ShowMore } from "../ui/states";

/** Those of every user that the key reaches. */
export function FailedMessages() {
  const { key, scopes } = useSession();
  const list = useList("GET /messages", { ...scopes, status: "failed", limit: 5 }, { every: () => 2000 });
  if (!list.data?.total) return null;
  return (
    <section class="card" aria-label="Failed messages">
      <header class="row">
        <h2 class="grow">{count(list.data.total, "failed message")}</h2>
        {!key.read_only && <RetryButton>{key.also.length > 0 ? `Retry ${key.user_id}'s` : "Retry all"}</RetryButton>}
      </header>
      <Loaded query={list}>
        {({ items, total }) => (
          <>
            <ul class="rows">
              {items.map((message) => (
                <li key={keyOf(message)}>
                  <MessageLink message={message} />
                  <div class="meta">
                    <Badge tone="blue">user {message.user_id}</Badge>
                    <Badge tone="red">{message.error}</Badge>
                    <Byline message={message} />
                  </div>
                </li>
              ))}
            </ul>
            <ShowMore list={list} shown={items.length} total={total} />
          </>
        )}
      </Loaded>
    </section>
  );
}
