import { useMutation } from "@tanstack/preact-query";
import { RotateCw } from "lucide-preact";
import type { Retry } from "scrubjay";
import { request } from "../api/request";
import { count } from "../format";
import { useSession } from "../shell/session";
import { notify } from "../ui/Toast";

/** Queues failed messages again: by default, all that the key may write to. */
export function RetryButton({ only, children }: { only?: Retry; children: string }) {
  const { scopes } = useSession();
  const retry = useMutation({
    mutationFn: () => request("POST /messages/retry", { body: { ...scopes, ...only } }),
    onSuccess: ({ retried }) => notify(`Retrying ${count(retried, "message")}`),
  });
  return (
    <button type="button" disabled={retry.isPending} onClick={() => retry.mutate()}>
      <RotateCw /> {children}
    </button>
  );
}
