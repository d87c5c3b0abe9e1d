import { useMutation, useQuery } from "@tanstack/preact-query";
import { Check, Scale } from "lucide-preact";
import { get, path, request } from "../api/http";
import { useList } from "../api/queries";
import type { Memory } from "../api/types";
import { count } from "../format";
import { useSession } from "../shell/session";
import { Loaded, ShowMore } from "../ui/states";
import { notify } from "../ui/Toast";
import { MemoryLink, MemoryMeta } from "./parts";

export function Conflicts() {
  const list = useList<Memory>("/memories", { ...useSession().asker, standing: "conflicted", limit: 2 });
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
      <ShowMore list={list} />
    </section>
  );
}

function Conflict({ memory }: { memory: Memory }) {
  const { scopes, canWrite } = useSession();
  const ids = [memory.id, ...memory.conflicts_with];
  const rivals = useQuery({
    queryKey: ["rivals", ids],
    queryFn: () => Promise.all(memory.conflicts_with.map((id) => get<Memory>(path`/memories/${id}`, scopes))),
  });
  const keep = useMutation({
    async mutationFn(kept: string) {
      for (const id of ids)
        if (id !== kept) await request("PUT", path`/memories/${id}`, scopes, { status: "archived" });
    },
    onSuccess: () => notify("Conflict settled"),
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
                <button type="button" disabled={keep.isPending} onClick={() => keep.mutate(side.id)}>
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
