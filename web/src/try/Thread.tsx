import { useLayoutEffect, useRef } from "preact/hooks";
import { useGet } from "../api/queries";
import type { Memory, Page, Result } from "../api/types";
import { MemoryLink } from "../memories/parts";
import { useSession } from "../shell/session";
import { Badge, type Tone } from "../ui/Badge";
import type { Turn } from "./chat";

const OUTCOMES: Record<Result["outcome"], [string, Tone]> = {
  new: ["New", "green"],
  related: ["New", "green"],
  duplicate: ["Merged", "blue"],
  supersedes: ["Supersedes", "violet"],
  historical: ["History", "grey"],
  contradicts: ["Conflicts", "amber"],
  retracted: ["Retracted", "red"],
};

export function Thread({ turns, busy }: { turns: Turn[]; busy: boolean }) {
  const { asker } = useSession();
  const changed = useGet<Page<Memory>>("/memories", { ...asker, mode: "history", sort: "updated", limit: 200 });
  const recent = changed.data?.items ?? [];
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    log.current?.scrollTo(0, log.current.scrollHeight);
  }, [turns, busy, changed.data]);

  return (
    <div ref={log} class="thread" role="log">
      {turns.map((turn, index) => (
        <div key={index} class={`turn ${turn.role}`}>
          <p class="bubble">{turn.content}</p>
          {turn.results.map((result) => (
            <Outcome key={result.memory.id} result={result} recent={recent} />
          ))}
          {turn.role === "user" && turn.results.length === 0 && <p class="muted small">{turn.note}</p>}
        </div>
      ))}
      {busy && <div class="loading" role="status" aria-label="Remembering" />}
    </div>
  );
}

/** What became of a statement, with its memory as it stands now. */
function Outcome({ result: { outcome, memory }, recent }: { result: Result; recent: Memory[] }) {
  const [label, tone] = OUTCOMES[outcome];
  const replaced = outcome === "supersedes" ? recent.filter((old) => old.superseded_by === memory.id) : [];
  return (
    <div class="outcome">
      <Badge tone={tone}>{label}</Badge>
      <div>
        {[recent.find(({ id }) => id === memory.id) ?? memory, ...replaced].map((each) => (
          <MemoryLink key={each.id} memory={each} />
        ))}
      </div>
    </div>
  );
}
