import { useQuery } from "@tanstack/preact-query";
import { request } from "../api/request";
import { words } from "../format";
import { Badge } from "../ui/Badge";

export function useReadiness() {
  return useQuery({
    queryKey: ["readiness"],
    queryFn: ({ signal }) => request("GET /readyz", { query: { pipeline: true } }, { signal, timeoutMs: 6000 }),
    refetchInterval: 4000,
  });
}

export function Health() {
  const { data, error } = useReadiness();
  // An earlier answer says nothing of a gateway that has stopped answering.
  const checks = Object.entries(error ? { gateway: error.message } : (data?.checks ?? {}));
  const faults = checks.filter(([, state]) => state !== "ok");
  const known = faults.length > 0 ? "Part of the pipeline is down" : "The pipeline is running";
  return (
    <section class="card padded stack tight" aria-label="Pipeline">
      <div class="row wrap">
        <h2 class="grow">{checks.length > 0 ? known : "Checking the pipeline…"}</h2>
        {checks.map(([part, state]) => (
          <Badge key={part} tone={state === "ok" ? "green" : "red"}>
            {words(part)}: {state === "ok" ? "ok" : "down"}
          </Badge>
        ))}
      </div>
      {faults.map(([part, state]) => (
        <p key={part} class="notice red">
          {state}
        </p>
      ))}
    </section>
  );
}
