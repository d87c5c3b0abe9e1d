import type { History, Memory } from "scrubjay";
import { useRead } from "../api/queries";
import { moment } from "../format";
import { useSession } from "../shell/session";
import { Loaded } from "../ui/states";
import { MemoryLink } from "./parts";

function describe({ changes, previous_fact }: History["edits"][number]) {
  const phrases = Object.entries(changes).map(([field, value]) => {
    if (field === "fact") return previous_fact ? `Reworded from “${previous_fact}”` : "Reworded";
    if (field === "status") return value === "archived" ? "Archived" : "Restored";
    if (field === "importance_score") return `Importance set to ${Number(value).toFixed(2)}`;
    if (field === "expires_at") return value ? `Set to expire on ${moment(String(value))}` : "Set not to expire";
    if (field === "boost") return "Boosted";
    return `${value === null ? "Removed" : "Changed"} its ${field}`;
  });
  return phrases.join(". ");
}

function validity({ valid_from, valid_to }: Memory) {
  return valid_to ? `${moment(valid_from)} to ${moment(valid_to)}` : `Since ${moment(valid_from)}`;
}

export function Timeline({ id }: { id: string }) {
  const history = useRead("GET /memories/{memory_id}/history", { path: { memory_id: id }, query: useSession().scopes });
  return (
    <section class="stack tight" aria-label="Timeline">
      <h3>Timeline</h3>
      <Loaded query={history}>
        {({ versions, edits }) => (
          <ol class="timeline">
            {versions.map((version) => (
              <li key={version.id} aria-current={version.id === id}>
                <MemoryLink memory={version} />
                <p class="meta">{validity(version)}</p>
                {version.id === id &&
                  edits.map((edit) => (
                    <p key={edit.at} class="meta">
                      {describe(edit)} · {moment(edit.at)}
                    </p>
                  ))}
              </li>
            ))}
          </ol>
        )}
      </Loaded>
    </section>
  );
}
