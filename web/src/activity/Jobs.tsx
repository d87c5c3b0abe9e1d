import { useMutation } from "@tanstack/preact-query";
import { RefreshCw } from "lucide-preact";
import type { Job } from "scrubjay";
import { useList } from "../api/queries";
import { request } from "../api/request";
import { count, moment, words } from "../format";
import { useSession } from "../shell/session";
import { Badge, type Tone } from "../ui/Badge";
import { Loaded, ShowMore } from "../ui/states";
import { notify } from "../ui/Toast";
import { useReadiness } from "./Health";

const KINDS: Record<Job["kind"], string> = {
  train: "Training",
  gc: "Tidying",
  distill: "Distilling runs",
  rebuild: "Embedding again",
  reread: "Reading again",
};
const TONES: Record<Job["status"], Tone> = { running: "blue", done: "green", failed: "red" };

const every = (jobs: Job[]) => (jobs.some(({ status }) => status === "running") ? 700 : 3000);
export const useRunningJobs = () => useList("GET /jobs", { running: true, limit: 10 }, { every });

/** What runs in the background, whoever started it, and the latest jobs that have ended. */
export function Jobs() {
  const { canAdminister } = useSession();
  const running = useRunningJobs();
  const latest = useList("GET /jobs", { limit: 3 }, { every });
  const { rereading, reader } = useReadiness().data ?? {};
  return (
    <section class="card" aria-label="Jobs">
      <header class="row">
        <h2 class="grow">Jobs</h2>
        {canAdminister && <Reread />}
      </header>
      <Loaded query={latest}>
        {({ items }) => {
          const jobs = new Map([...(running.data?.items ?? []), ...items].map((job) => [job.id, job]));
          return (
            <ul class="rows">
              {rereading ? (
                <Background title="Reading again after an upgrade">{`${count(rereading, "message")} to go`}</Background>
              ) : null}
              {reader && (
                <Background title="The language model" problem={reader.problem}>
                  {`${count(reader.waiting, "message")} to go, ${reader.calls_today} of ${reader.daily_calls} calls today`}
                </Background>
              )}
              {[...jobs.values()].map((job) => (
                <JobRow key={job.id} job={job} />
              ))}
              {jobs.size === 0 && !rereading && <li class="muted">No job has run in the last week.</li>}
            </ul>
          );
        }}
      </Loaded>
      <ShowMore list={running.hasNextPage ? running : latest} />
    </section>
  );
}

function Reread() {
  const start = useMutation({
    mutationFn: () => request("POST /maintenance/reread", { body: {} }),
    onSuccess: () => notify("Reading again what an older version read"),
  });
  return (
    <button
      type="button"
      title="Read again, for all users, what an older version read"
      disabled={start.isPending}
      onClick={() => start.mutate()}
    >
      <RefreshCw /> Read again
    </button>
  );
}

/** Work that nobody started. */
function Background({ title, problem, children }: { title: string; problem?: string | null; children: string }) {
  return (
    <li>
      <strong>{title}</strong>
      <div class="meta">
        {children}
        {problem && <Badge tone="red">{problem}</Badge>}
      </div>
    </li>
  );
}

function JobRow({ job }: { job: Job }) {
  const { kind, status, messages, processed } = job;
  const outcomes = Object.entries(job.outcomes).filter(([, amount]) => amount > 0);
  const progress = `${processed.toLocaleString()} of ${count(messages, "message")} in ${count(job.conversations, "conversation")}`;
  return (
    <li class="job">
      <div class="row">
        <span class="grow">
          <strong>{KINDS[kind]}</strong> for {job.user_id === null ? "all users" : `“${job.user_id}”`}
          {job.dry_run && ", as a dry run"}
        </span>
        <Badge tone={TONES[status]}>{status}</Badge>
      </div>
      {status === "running" && (
        <progress aria-label={KINDS[kind]} {...(messages > 0 && { max: messages, value: processed })} />
      )}
      <div class="meta">
        <span>{[moment(job.created_at), kind === "train" && progress].filter(Boolean).join(" · ")}</span>
        {outcomes.map(([outcome, amount]) => (
          <Badge key={outcome}>
            {amount.toLocaleString()} {words(outcome)}
          </Badge>
        ))}
        {job.error && <Badge tone="red">{kind === "train" ? "Some of its messages failed" : job.error}</Badge>}
      </div>
    </li>
  );
}
