import { useEffect, useRef } from "preact/hooks";
import type { Message } from "scrubjay";
import { useReadiness } from "../activity/Health";
import { keyOf } from "../messages/parts";
import { Turn } from "../messages/Turn";

export function Thread({ messages, outgoing }: { messages: Message[]; outgoing?: string }) {
  const log = useRef<HTMLDivElement>(null);
  // The latest turn stays in view as it grows.
  useEffect(() => {
    const element = log.current as HTMLElement;
    const observer = new ResizeObserver(() => element.scrollTo(0, element.scrollHeight));
    for (const turn of element.children) observer.observe(turn);
    return () => observer.disconnect();
  }, [messages.length, outgoing]);

  return (
    <>
      <div ref={log} class="thread" role="log">
        {messages.map((message) => (
          <Turn key={keyOf(message)} message={message} />
        ))}
        {outgoing && (
          <div class="turn user">
            <p class="bubble">{outgoing}</p>
            <p class="muted small">Sending…</p>
          </div>
        )}
      </div>
      {messages.some(({ status }) => status === "pending") && <Holdup />}
    </>
  );
}

/** Why messages are waiting, if something is down. */
function Holdup() {
  const faults = Object.values(useReadiness().data?.checks ?? {}).filter((state) => state !== "ok");
  if (faults.length === 0) return null;
  return (
    <p class="notice amber" role="status">
      {faults.join(" ")} What is stored will be read once that is mended.
    </p>
  );
}
