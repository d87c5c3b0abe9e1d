import { useMutation } from "@tanstack/preact-query";
import { Play } from "lucide-preact";
import { useState } from "preact/hooks";
import { request } from "../api/request";
import { count } from "../format";
import { useSession } from "../shell/session";
import { Select } from "../ui/controls";
import { notify } from "../ui/Toast";
import { useRunningJobs } from "./Jobs";

const EXTENTS = Object.entries({ 5: "Last 5 conversations", 25: "Last 25 conversations", all: "All conversations" });

export function Train() {
  const { user, asker } = useSession();
  const [extent, setExtent] = useState("5");
  const isRunning = useRunningJobs().data?.items.some((job) => job.kind === "train" && job.user_id === user);
  const start = useMutation({
    mutationFn: () => request("POST /train", { body: { ...asker, conversations: Number(extent) || "all" } }),
    onSuccess: ({ messages }) => notify(`Training on ${count(messages, "message")}. Its progress is under Jobs.`),
  });
  return (
    <li class="row wrap">
      <div class="grow">
        <h2>Train</h2>
        <p class="muted">Replay conversations through extraction. Your edits and deletions stand.</p>
      </div>
      <Select label="Conversations" options={EXTENTS} value={extent} onChange={setExtent} />
      <button type="button" class="primary" disabled={start.isPending || isRunning} onClick={() => start.mutate()}>
        <Play /> Train
      </button>
    </li>
  );
}
