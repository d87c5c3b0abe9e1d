import { useMutation } from "@tanstack/preact-query";
import { Play } from "lucide-preact";
import { useState } from "preact/hooks";
import { path, post } from "../api/http";
import { useGet } from "../api/queries";
import type { Job } from "../api/types";
import { count } from "../format";
import { useSession } from "../shell/session";
import { Badge } from "../ui/Badge";
import { Select } from "../ui/controls";
import { Loaded } from "../ui/states";

const EXTENTS = { 5: "Last 5 conversations", 25: "Last 25 conversations", all: "All conversations" };

export function Train() {
  const { asker } = useSession();
  const [extent, setExtent] = useState("5");
  const start = useMutation({
    mutationFn: () => post<Job>("/train", { ...asker, conversations: Number(extent) || "all" }),
  });
  const job = useGet<Job>(
    path`/jobs/${start.data?.id ?? ""}`,
    {},
    { enabled: start.isSuccess, refetchInterval: ({ state }) => state.data?.status === "running" && 500 },
  );
  return (
    <li class="row wrap">
      <div class="grow">
        <h2>Train</h2>
        <p class="muted">Replay conversations through extraction. Your edits and deletions stand.</p>
      </div>
      <Select label="Conversations" options={EXTENTS} value={extent} onChange={setExtent} />
      <button
        type="button"
        class="primary"
        disabled={start.isPending || job.data?.status === "running"}
        onClick={() => start.mutate()}
      >
        <Play /> Train
      </button>
      {start.isSuccess && <Loaded query={job}>{(loaded) => <Progress job={loaded} />}</Loaded>}
    </li>
  );
}

function Progress({ job }: { job: Job }) {
  const state = { running: "Training", done: "Done", failed: "Failed" }[job.status];
  return (
    <div class="progress" role="status">
      <progress aria-label="Training" max={job.messages || 1} value={job.processed} />
      <div class="meta">
        <span>
          {state}: {job.processed.toLocaleString()} of {count(job.messages, "message")} in{" "}
          {count(job.conversations, "conversation")}
        </span>
        {Object.entries(job.outcomes).map(
          ([outcome, amount]) =>
            amount > 0 && (
              <Badge key={outcome}>
                {amount.toLocaleString()} {outcome}
              </Badge>
            ),
        )}
        {job.error && <Badge tone="red">{job.error}</Badge>}
      </div>
    </div>
  );
}
