import type { Message } from "scrubjay";
import { go, href, NO_DRAWER, toView } from "../shell/route";
import { Dialog } from "../ui/Dialog";
import { Loaded } from "../ui/states";
import { Outcomes } from "./Outcomes";
import { Byline, type MessageRef, useMessage } from "./parts";
import { Reasons } from "./Reasons";

export function MessageDrawer(ref: MessageRef) {
  const message = useMessage(ref, { watched: true });
  return (
    <Dialog drawer title="Message" onClose={() => go(NO_DRAWER)}>
      <Loaded query={message}>
        {(loaded) => (loaded ? <Details message={loaded} /> : <p class="muted">This message is no longer kept.</p>)}
      </Loaded>
    </Dialog>
  );
}

function Details({ message }: { message: Message }) {
  return (
    <>
      <figure>
        <blockquote class="whole" dir="auto">
          {message.content}
        </blockquote>
        <figcaption class="meta">
          <Byline message={message} />
          <a href={href({ ...toView("messages"), conversation: message.conversation_id })}>Open the conversation</a>
        </figcaption>
      </figure>
      <section class="stack tight outcomes" aria-label="Outcomes">
        <h3>What became of it</h3>
        <Outcomes message={message} />
      </section>
      {message.status === "done" && <Reasons message={message} />}
    </>
  );
}
