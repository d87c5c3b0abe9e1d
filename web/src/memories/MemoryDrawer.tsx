import { useState } from "preact/hooks";
import { path } from "../api/http";
import { useGet } from "../api/queries";
import type { EndedBy, Memory } from "../api/types";
import { count, moment, percent, words } from "../format";
import { go, href, toView } from "../shell/route";
import { useSession } from "../shell/session";
import { Dialog } from "../ui/Dialog";
import { Loaded } from "../ui/states";
import { Importance } from "./Importance";
import { MemoryActions } from "./MemoryActions";
import { MemoryMeta } from "./parts";
import { SourceMessage } from "./SourceMessage";
import { Timeline } from "./Timeline";

const FIRST_SOURCES = 3;

const LASTS: Record<Memory["lasts"], string> = {
  lasting: "Until something ends it",
  passing: "For a while",
  planned: "Until its day",
  past: "It is a past event",
};

const ENDED_BY: Record<EndedBy["by"], string> = {
  rule: "A rule read this as its end.",
  judge: "The judge read this as its end.",
  model: "A language model read this as its end.",
  key: "This was posted under the same key.",
  caller: "It was ended by hand.",
};

export function MemoryDrawer({ id }: { id: string }) {
  const memory = useGet<Memory>(path`/memories/${id}`, useSession().scopes);
  return (
    <Dialog drawer title="Memory" onClose={() => go({ memory: undefined })}>
      <Loaded query={memory}>{(loaded) => <Details key={id} memory={loaded} />}</Loaded>
    </Dialog>
  );
}

function Details({ memory }: { memory: Memory }) {
  const [shown, setShown] = useState(FIRST_SOURCES);
  const { claim, sources, entities, ended_by } = memory;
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
        <MemoryActions memory={memory} />
      </div>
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
      {ended_by && (
        <section class="stack tight" aria-label="Ending">
          <h3>What ended it</h3>
          <p class="muted">{ENDED_BY[ended_by.by]}</p>
          {ended_by.message_id !== null && <SourceMessage user={memory.user_id} source={ended_by} />}
        </section>
      )}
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
          {memory.key && (
            <>
              <dt>Key</dt>
              <dd dir="auto">{memory.key}</dd>
            </>
          )}
          <dt>Lasts</dt>
          <dd>{LASTS[memory.lasts]}</dd>
          <dt>Confidence</dt>
          <dd>{percent(memory.confidence)}</dd>
          <dt>Strength</dt>
          <dd>
            {percent(memory.strength)} <span class="muted small">It fades until it is said again.</span>
          </dd>
          {memory.expires_at && (
            <>
              <dt>Expires</dt>
              <dd>{moment(memory.expires_at)}</dd>
            </>
          )}
          <dt>Id</dt>
          <dd>
            <code>{memory.id}</code>
          </dd>
        </dl>
      </section>
    </>
  );
}
