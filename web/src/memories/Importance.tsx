import { Pin } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Memory } from "../api/types";
import { useSession } from "../shell/session";
import { useEdit } from "./edits";

export function Importance({ memory }: { memory: Memory }) {
  const { canWrite } = useSession();
  const edit = useEdit(memory.id, "Importance pinned");
  const [dragged, setDragged] = useState<number>();
  const value = dragged ?? (edit.isPending ? edit.variables.importance_score : undefined) ?? memory.importance_score;
  return (
    <label class="importance" title={memory.pinned ? "Importance, pinned" : "Importance"}>
      <input
        type="range"
        aria-label="Importance"
        min={0}
        max={1}
        step={0.05}
        value={value}
        style={{ "--share": `${value * 100}%` }}
        disabled={!canWrite}
        onInput={(event) => setDragged(event.currentTarget.valueAsNumber)}
        onChange={(event) => {
          edit.mutate({ importance_score: event.currentTarget.valueAsNumber });
          setDragged(undefined);
        }}
      />
      <span>{value.toFixed(2)}</span>
      {memory.pinned && <Pin />}
    </label>
  );
}
