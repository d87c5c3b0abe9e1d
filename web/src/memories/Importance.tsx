import { useMutation } from "@tanstack/preact-query";
import { Pin } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Memory } from "scrubjay";
import { quoted } from "../format";
import { useSession } from "../shell/session";
import { notify } from "../ui/Toast";
import { useEdit } from "./edits";

export function Importance({ memory }: { memory: Memory }) {
  const { canWrite } = useSession();
  const edit = useEdit();
  const pin = useMutation({
    mutationFn: (importance_score: number) => edit(memory, { importance_score, version: null }),
    // They are sent in turn, so the last one made is the one that stays.
    scope: { id: memory.id },
    onSuccess: ({ fact, importance_score }) => notify(`Pinned ${quoted(fact)} at ${importance_score.toFixed(2)}`),
  });
  const [dragged, setDragged] = useState<number>();
  const value = dragged ?? (pin.isPending ? pin.variables : undefined) ?? memory.importance_score;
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
          pin.mutate(event.currentTarget.valueAsNumber);
          setDragged(undefined);
        }}
      />
      <span>{value.toFixed(2)}</span>
      {memory.pinned && <Pin />}
    </label>
  );
}
