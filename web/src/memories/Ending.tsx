import { ArchiveRestore } from "lucide-preact";
import type { EndedBy, Memory } from "scrubjay";
import { moment } from "../format";
import { useSession } from "../shell/session";
import { useStatusSwitch } from "./MemoryActions";
import { SourceMessage } from "./SourceMessage";

const DECIDERS: Record<EndedBy["by"], string> = {
  rule: "A rule read these words as its end.",
  judge: "The judge, a small local model, read these words as its end.",
  model: "A language model read these words as its end.",
  key: "This was stored under the same key.",
  caller: "Another memory, from this message, was edited to replace it.",
};

function cause({ ended_by, expires_at, valid_to }: Memory) {
  if (ended_by?.message_id) return DECIDERS[ended_by.by];
  if (!ended_by && expires_at) return `It expired on ${moment(expires_at)}.`;
  return `It was archived by hand or through the API${valid_to ? `, on ${moment(valid_to)}` : ""}.`;
}

/** Why a memory is no longer current, and the way back. */
export function Ending({ memory }: { memory: Memory }) {
  const { canWrite } = useSession();
  const restore = useStatusSwitch(memory);
  const { conversation_id, message_id, span } = memory.ended_by ?? {};
  return (
    <section class="stack tight" aria-label="Ending">
      <h3>What ended it</h3>
      <div class="row">
        <p class="grow">{cause(memory)}</p>
        {canWrite && (
          <button type="button" onClick={restore}>
            <ArchiveRestore /> Restore
          </button>
        )}
      </div>
      {conversation_id && message_id && span && (
        <SourceMessage user={memory.user_id} source={{ conversation_id, message_id, span }} />
      )}
    </section>
  );
}
