import { useQuery } from "@tanstack/preact-query";
import { reach } from "../api/http";
import type { Readiness } from "../api/types";
import { words } from "../format";
import { Badge } from "../ui/Badge";
import { Loaded } from "../ui/states";

export function Health() {
  const readiness = useQuery<Readiness>({
    queryKey: ["readiness"],
    // A 503 has the same body, and names the part that is down.
    queryFn: async () => (await reach("readyz?pipeline=true")).json(),
    refetchInterval: 5000,
  });
  return (
    <section class="card" aria-label="Pipeline">
      <Loaded query={readiness}>
        {({ ready, checks }) => (
          <div class="row wrap padded">
            <h2 class="grow">{ready ? "The pipeline is running" : "Part of the pipeline is down"}</h2>
            {Object.entries(checks).map(([part, state]) => (
              <Badge key={part} tone={state === "ok" ? "green" : "red"}>
                {words(part)}: {state}
              </Badge>
            ))}
          </div>
        )}
      </Loaded>
    </section>
  );
}
