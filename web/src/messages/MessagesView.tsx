import { MessagesSquare } from "lucide-preact";
import { useList } from "../api/queries";
import { count, day } from "../format";
import { href, route, toView } from "../shell/route";
import { useSession } from "../shell/session";
import { useStore } from "../store";
import { Empty, Loaded, ShowMore } from "../ui/states";
import { keyOf, watching } from "./parts";
import { Turn } from "./Turn";

export function MessagesView() {
  const list = useList("GET /conversations", useSession().asker);
  const open = useStore(route).conversation ?? list.data?.items[0]?.id;
  return (
    <Loaded query={list}>
      {({ items, total }) =>
        open === undefined ? (
          <section class="card">
            <Empty Icon={MessagesSquare} title="No messages are stored">
              <a href={href(toView("try"))}>Send one, or play the demo chat.</a>
            </Empty>
          </section>
        ) : (
          <div class="panes">
            <aside class="card pane" aria-label="Conversations">
              <header>
                <h2>{count(total, "conversation")}</h2>
              </header>
              <div class="scroll">
                <div class="menu">
                  {items.map(({ id, last_at, messages, project }) => (
                    <a key={id} href={href({ conversation: id })} aria-current={id === open}>
                      <span class="grow">
                        <p class="clip">{id}</p>
                        <p class="muted small clip">
                          {[day(last_at), count(messages, "message"), project].filter(Boolean).join(" · ")}
                        </p>
                      </span>
                    </a>
                  ))}
                </div>
                <ShowMore list={list} shown={items.length} total={total} />
              </div>
            </aside>
            <Conversation key={open} id={open} />
          </div>
        )
      }
    </Loaded>
  );
}

function Conversation({ id }: { id: string }) {
  const list = useList(
    "GET /messages",
    { ...useSession().asker, conversation_id: id, results: true },
    { every: watching },
  );
  return (
    <section class="card pane" aria-label="Conversation">
      <header>
        <h2 class="clip">{id}</h2>
      </header>
      <Loaded query={list}>
        {({ items, total }) => (
          <>
            <div class="thread">
              {items.map((message) => (
                <Turn key={keyOf(message)} message={message} />
              ))}
              {total === 0 && <p class="muted">None of its messages is kept.</p>}
            </div>
            <ShowMore list={list} shown={items.length} total={total} />
          </>
        )}
      </Loaded>
    </section>
  );
}
