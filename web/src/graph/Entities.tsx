import { useState } from "preact/hooks";
import { useList } from "../api/queries";
import { href } from "../shell/route";
import { useSession } from "../shell/session";
import { SearchBox } from "../ui/controls";
import { Loaded, ShowMore } from "../ui/states";
import { useDebounced } from "../ui/useDebounced";

/** Finds a node by name, and is the keyboard's way into the graph. */
export function Entities() {
  const [typed, setTyped] = useState("");
  const q = useDebounced(typed.trim()) || undefined;
  const list = useList("GET /entities", { ...useSession().asker, q, sort: "memories" });
  return (
    <aside class="card pane" aria-label="Entities">
      <header>
        <SearchBox label="Find an entity" value={typed} onChange={setTyped} />
      </header>
      <div class="scroll">
        <Loaded query={list}>
          {({ items }) => (
            <div class="menu">
              {items.map((entity) => (
                <a key={entity.id} href={href({ node: entity.id })}>
                  <span class="grow clip">{entity.name}</span>
                  <span class="muted small">
                    {entity.type} · {entity.memory_count}
                  </span>
                </a>
              ))}
              {items.length === 0 && <p class="muted">No entity was found.</p>}
            </div>
          )}
        </Loaded>
        <ShowMore list={list} shown={list.data?.items.length} total={list.data?.total} />
      </div>
    </aside>
  );
}
