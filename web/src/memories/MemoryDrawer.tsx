import { useState } from "preact/hooks";
import type { Memory } from "scrubjay";
import { useRead } from "../api/queries";
import { count, moment, percent, words } from "../format";
import { go, href, toView } from "../shell/route";
import { useSession } from "../shell/session";
import { Dialog } from "../ui/Dialog";
import { Loaded } from "../ui/states";
import { Ending } from "./Ending";
import { Importance } from "./Importance";
import { MemoryActions } from "./MemoryActions";
import { MemoryMeta } from "./parts";
import { SourceMessage } from "./SourceMessage";
import { Timeline } from "./Timeline";

const FIRST_SOURCES = 3;

function lifetime({ lasts, expires_at, valid_to }: Memory) {
  const kinds = { lasting: "", passing: "A passing state. ", planned: "A plan. ", past: "A past event. " };
  const end = lasts === "past" ? "For good" : "Until something ends it";
  const until = valid_to ?? expires_at;
  return kinds[lasts] + (until ? `Until ${moment(until)}` : end);
}

export function MemoryDrawer({ id }: { id: string }) {
  const memory = useRead("GET /memories/{memory_id}", { path: { memory_id: id }, query: useSession().scopes });
  return (
    <Dialog drawer title="Memory" onClose={() => go({ memory: undefined })}>
      <Loaded query={memory}>{(loaded) => <Details key={id} memory={loaded} />}</Loaded>
    </Dialog>
  );
}

function Details({ memory }: { memory: Memory }) {
  const [shown, setShown] = useState(FIRST_SOURCES);
  const { claim, sources, entities } = memory;
  return (
    <>
      <div>
        <p class="headline" dir="auto">
          {memory.fact}
        </p>
        <MemoryMeta memory={memory} />
      </div>
      <div class="row weighing">
        <h3>Importance</h3>
        <Importance memory={memory} />
        <MemoryActions memory={memory} withoutRestore />
      </div>
      {memory.status !== "active" && <Ending memory={memory} />}
      <section class="stack tight" aria-label="Sources">
        <h3>Where it was said</h3>
        {sources.slice(0, shown).map((source) => (
          <SourceMessage key={JSON.stringify(source)} user={memory.user_id} source={source} />
        ))}
        {sources.length > shown && (
          <button type="button" onClick={() => setShown(shown + 10)}>
            Show more of {count(sources.length, "message")}
          </button>
        )}
      </section>
      <Timeline id={memory.id} />
      <section class="stack tight" aria-label="Details">
        <h3>Details</h3>
        <dl>
          <dt>Claim</dt>
          <dd>
            {claim.subject} <em>{words(`${claim.negated ? "not " : ""}${claim.predicate}`)}</em> {claim.object}
          </dd>
          {entities.length > 0 && (
            <>
              <dt>Entities</dt>
              <dd class="row wrap">
                {entities.map(({ id, name, role }) => (
                  <a key={id + role} class="badge blue" title={role} href={href({ ...toView("graph"), node: id })}>
                    {name}
                  </a>
                ))}
              </dd>
            </>
          )}
          <dt>Key</dt>
          <dd dir="auto">{memory.key ?? "None"}</dd>
          <dt>Project</dt>
          <dd dir="auto">{memory.project ?? "None"}</dd>
          <dt>Lasts</dt>
          <dd>{lifetime(memory)}</dd>
          <dt>Confidence</dt>
          <dd>{percent(memory.confidence)}</dd>
          <dt>Strength</dt>
          <dd>
            {percent(memory.strength)}{" "}
            <span class="muted small">{memory.fades ? "It fades until it is said again." : "It does not fade."}</span>
          </dd>
          <dt>Id</dt>
          <dd>
            <code>{memory.id}</code>
          </dd>
        </dl>
      </section>
    </>
  );
}
