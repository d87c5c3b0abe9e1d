import { useMutation, useQuery } from "@tanstack/preact-query";
import { Check, Scale } from "lucide-preact";
import type { Memory } from "scrubjay";
import { read, useList } from "../api/queries";
import { request } from "../api/request";
import { count, quoted } from "../format";
import { useSession } from "../shell/session";
import { Loaded, ShowMore } from "../ui/states";
import { notify } from "../ui/Toast";
import { useEdit } from "./edits";
import { MemoryLink, MemoryMeta } from "./parts";

export function Conflicts() {
  const list = useList("GET /memories", { ...useSession().asker, standing: "conflicted", limit: 2 });
  if (!list.data?.total) return null;
  return (
    <section class="card conflicts" aria-label="Conflicts">
      <header class="row">
        <Scale />
        <h2>{count(list.data.total, "conflict")}</h2>
        <p class="muted small wide-only">Keeping one side archives the other.</p>
      </header>
      <ul class="rows">
        {list.data.items.map((memory) => (
          <Conflict key={memory.id} memory={memory} />
        ))}
      </ul>
      <ShowMore list={list} shown={list.data.items.length} total={list.data.total} />
    </section>
  );
}

function Conflict({ memory }: { memory: Memory }) {
  const { scopes, canWrite } = useSession();
  const edit = useEdit();
  const rivals = useQuery({
    queryKey: ["rivals", memory.conflicts_with],
    queryFn: () =>
      Promise.all(
        memory.conflicts_with.map((memory_id) =>
          read("GET /memories/{memory_id}", { path: { memory_id }, query: scopes }),
        ),
      ),
  });
  const keep = useMutation({
    mutationFn: ({ id, version }: Memory) =>
      request("POST /memories/{memory_id}/settle", { path: { memory_id: id }, body: { ...scopes, version } }),
    onSuccess({ kept, archived }) {
      const others = archived.map(({ fact }) => quoted(fact)).join(", ");
      notify(`Kept ${quoted(kept.fact)}, and archived ${others}`, {
        async undo() {
          for (const side of archived) await edit(side, { status: "active" });
        },
      });
    },
  });
  return (
    <li class="sides">
      <Loaded query={rivals}>
        {(others) =>
          [memory, ...others].map((side) => (
            <article key={side.id} class="row">
              <div class="grow">
                <MemoryLink memory={side} />
                <MemoryMeta memory={side} />
              </div>
              {canWrite && (
                <button type="button" disabled={keep.isPending} onClick={() => keep.mutate(side)}>
                  <Check /> Keep this
                </button>
              )}
            </article>
          ))
        }
      </Loaded>
    </li>
  );
}
