import { SearchX } from "lucide-preact";
import type { Query } from "../api/http";
import { useRecall } from "../api/queries";
import type { Found } from "../api/types";
import { count } from "../format";
import { useSession } from "../shell/session";
import { Badge } from "../ui/Badge";
import { Empty, Loaded } from "../ui/states";
import { MemoriesHeader, MemoryRow } from "./MemoryRow";
import { Byline } from "./parts";
import { Score, signalsOf } from "./Score";

export function SearchResults({ query, filters }: { query: string; filters: Query }) {
  const search = useRecall<Found>("/search", { ...useSession().asker, ...filters, query, explain: true });
  return <Loaded query={search}>{(found) => <Hits {...found} />}</Loaded>;
}

function Hits({ memories, messages, warnings }: Found) {
  return (
    <>
      {warnings.map((warning) => (
        <p key={warning} class="notice amber">
          {warning}
        </p>
      ))}
      {memories.length + messages.length === 0 && (
        <Empty Icon={SearchX} title="Nothing relevant was found">
          <p>Try other words, or widen the filters.</p>
        </Empty>
      )}
      {memories.length > 0 && (
        <section class="card" aria-label="Memories">
          <MemoriesHeader title={`${count(memories.length, "memory")}, best first`} />
          <ul class="rows">
            {memories.map((memory) => (
              <MemoryRow key={memory.id} memory={memory}>
                <Score hit={memory} signals={signalsOf(memories)} />
              </MemoryRow>
            ))}
          </ul>
        </section>
      )}
      {messages.length > 0 && (
        <section class="card" aria-label="Messages">
          <header>
            <h2>{count(messages.length, "message")}, best first</h2>
          </header>
          <ul class="rows">
            {messages.map((message) => (
              <li key={JSON.stringify([message.conversation_id, message.id])}>
                <p class="excerpt">{message.content}</p>
                <div class="meta">
                  {message.outdated && <Badge tone="violet">outdated</Badge>}
                  <Byline message={message} />
                </div>
                <Score hit={message} signals={signalsOf(messages)} />
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
