import { ArrowUp, MessageSquare, Play } from "lucide-preact";
import { useState } from "preact/hooks";
import { useRead } from "../api/queries";
import { useSession } from "../shell/session";
import { onSubmit } from "../ui/forms";
import { Empty, Loaded } from "../ui/states";
import { ContextBlock } from "./ContextBlock";
import { useChat } from "./chat";
import { Thread } from "./Thread";

const EXAMPLES = ["I live in Porto and I love sardines.", "I moved to Oslo.", "Remind me to renew my passport."];

export function TryView() {
  const { user, asker, canWrite } = useSession();
  const { thread, outgoing, busy, say, playDemo } = useChat();
  const [draft, setDraft] = useState("");
  const isNew = useRead("GET /messages", { query: { ...asker, limit: 1 } }).data?.total === 0;
  const turns = thread.data ?? [];
  const ready = canWrite && !busy && draft.trim() !== "";

  function send() {
    if (!ready) return;
    setDraft("");
    say(draft, () => setDraft((typedSince) => typedSince || draft));
  }

  function sendOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    send();
  }

  return (
    <div class="panes">
      <section class="card pane" aria-label="Chat">
        <header>
          <h2>Chat</h2>
          <p class="muted small clip">What you say here is stored for the user “{user}”.</p>
        </header>
        {turns.length > 0 || busy ? (
          <Loaded query={{ ...thread, data: turns }}>{() => <Thread messages={turns} outgoing={outgoing} />}</Loaded>
        ) : (
          <Empty Icon={MessageSquare} title={isNew ? "Nothing is remembered yet" : "Say something"}>
            <p>State a fact, say it again, then change your mind. Memories appear, merge and supersede as you go.</p>
            {isNew && canWrite && (
              <button type="button" class="primary" onClick={playDemo}>
                <Play /> Play the demo chat
              </button>
            )}
            <div class="row examples">
              {EXAMPLES.map((example) => (
                <button type="button" key={example} onClick={() => setDraft(example)}>
                  {example}
                </button>
              ))}
            </div>
          </Empty>
        )}
        <form class="composer" onSubmit={onSubmit(send)}>
          <textarea
            aria-label="Message"
            placeholder={canWrite ? "Type a message" : "This key only reads this user. Type to preview the context."}
            rows={1}
            value={draft}
            onInput={(event) => setDraft(event.currentTarget.value)}
            onKeyDown={sendOnEnter}
          />
          <button type="submit" class="primary" aria-label="Send" disabled={!ready}>
            <ArrowUp />
          </button>
        </form>
      </section>
      <ContextBlock query={draft.trim() || turns.findLast((turn) => turn.role === "user")?.content} />
    </div>
  );
}
