import { Layers } from "lucide-preact";
import { useList, useRead } from "../api/queries";
import { count } from "../format";
import { href, toView } from "../shell/route";
import { useSession } from "../shell/session";
import { Empty, Loaded, ShowMore } from "../ui/states";
import { AddMemory } from "./AddMemory";
import { Conflicts } from "./Conflicts";
import { FilterBar, type Filters, Search, useFinding } from "./Filters";
import { MemoriesHeader, MemoryRow } from "./MemoryRow";
import { SearchResults } from "./SearchResults";

export function MemoriesView() {
  const { canWrite } = useSession();
  const { query, filters } = useFinding();
  return (
    <>
      <div class="row">
        <Search />
        {canWrite && <AddMemory />}
      </div>
      <FilterBar />
      {query ? (
        <SearchResults query={query} filters={filters} />
      ) : (
        <>
          <Conflicts />
          <MemoryList />
        </>
      )}
    </>
  );
}

function MemoryList() {
  const { filters, sort } = useFinding();
  const list = useList("GET /memories", { ...useSession().asker, ...filters, sort, limit: 50 });
  return (
    <section class="card" aria-label="Memories">
      <Loaded query={list}>
        {({ items, total }) =>
          total === 0 ? (
            <NoMemories filters={filters} />
          ) : (
            <>
              <MemoriesHeader title={count(total, "memory")} />
              <ul class="rows">
                {items.map((memory) => (
                  <MemoryRow key={memory.id} memory={memory} />
                ))}
              </ul>
              <ShowMore list={list} shown={items.length} total={total} />
            </>
          )
        }
      </Loaded>
    </section>
  );
}

function NoMemories({ filters: { mode, ...narrowing } }: { filters: Filters }) {
  const stats = useRead("GET /stats", { query: useSession().asker });
  const isFiltered = mode !== "active" || Object.values(narrowing).some(Boolean);
  return (
    <Loaded query={stats}>
      {({ memories: { active, archived, superseded }, messages: { pending } }) =>
        active + archived + superseded > 0 ? (
          <Empty Icon={Layers} title={isFiltered ? "No memory passes these filters" : "No memory is current"}>
            <p>
              This user has {active} current, {archived} archived and {superseded} superseded.{" "}
              <a href={href({ ...toView("memories"), mode: "history" })}>Show them all.</a>
            </p>
          </Empty>
        ) : (
          <Empty Icon={Layers} title="No memories yet">
            <p>
              They come from this user's messages{pending > 0 && `, of which ${pending} are still waiting`}.{" "}
              <a href={href(toView("try"))}>Send one, or play the demo chat.</a>
            </p>
          </Empty>
        )
      }
    </Loaded>
  );
}
