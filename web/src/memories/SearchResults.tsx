import { SearchX } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Found } from "scrubjay";
import { usePages } from "../api/queries";
import { count } from "../format";
import { Byline, keyOf, MessageLink } from "../messages/parts";
import { useSession } from "../shell/session";
import { Badge } from "../ui/Badge";
import { Empty, Loaded, ShowMore } from "../ui/states";
import type { Filters } from "./Filters";
import { MemoriesHeader, MemoryRow } from "./MemoryRow";
import { Score, signalsOf } from "./Score";

const PAGE = 10;

export function SearchResults({ query, filters }: { query: string; filters: Filters }) {
  const { asker } = useSession();
  const search = usePages(
    "POST /search",
    (page) => ({ body: { ...asker, ...filters, query, explain: true, top_k: PAGE, page } }),
    ({ memories, messages }) => memories.length === PAGE || messages.length === PAGE,
  );
  return <Loaded query={search}>{(pages) => <Hits pages={pages} more={<ShowMore list={search} />} />}</Loaded>;
}

function Hits({ pages, more }: { pages: Found[]; more: ComponentChildren }) {
  const memories = pages.flatMap((page) => page.memories);
  const messages = pages.flatMap((page) => page.messages);
  const warnings = [...new Set(pages.flatMap((page) => page.warnings))];
  const [memorySignals, messageSignals] = [signalsOf(memories), signalsOf(messages)];
  const goesOn = (hits: unknown[]) => hits.length === PAGE * pages.length;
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
                <Score hit={memory} signals={memorySignals} />
              </MemoryRow>
            ))}
          </ul>
          {goesOn(memories) && more}
        </section>
      )}
      {messages.length > 0 && (
        <section class="card" aria-label="Messages">
          <header>
            <h2>{count(messages.length, "message")}, best first</h2>
          </header>
          <ul class="rows">
            {messages.map((message) => (
              <li key={keyOf(message)}>
                <MessageLink message={message} />
                <div class="meta">
                  {message.outdated && <Badge tone="violet">outdated</Badge>}
                  <Byline message={message} />
                </div>
                <Score hit={message} signals={messageSignals} />
              </li>
            ))}
          </ul>
          {goesOn(messages) && more}
        </section>
      )}
    </>
  );
}
