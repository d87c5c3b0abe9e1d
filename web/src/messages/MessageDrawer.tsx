import type { Decision, Message } from "scrubjay";
import { useRead } from "../api/queries";
import { percent, words } from "../format";
import { go, href, NO_DRAWER, toView } from "../shell/route";
import { useSession } from "../shell/session";
import { Badge, type Tone } from "../ui/Badge";
import { Dialog } from "../ui/Dialog";
import { Loaded } from "../ui/states";
import { Outcomes } from "./Outcomes";
import { Byline, type MessageRef, useMessage } from "./parts";

const REASONS: Record<Decision["reason"], string> = {
  worth_keeping: "It may matter in a later conversation.",
  requested: "It is a posted fact, a declared command or a request to remember.",
  task: "It is a request, or talk of the task at hand.",
  chatter: "It is small talk, a reaction, or too vague to use.",
  elsewhere: "It is about a plot, an exercise or the world at large.",
  other_language: "It is in a language that the server is not set to read.",
  no_statement: "It states no fact to remember.",
};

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
      {/* An edit or an erasure changes the text, and with it the reasons. */}
      {message.status === "done" && <Reasons key={message.content} message={message} />}
    </>
  );
}

function Reasons({ message }: { message: Message }) {
  const { user_id, conversation_id, id, content } = message;
  const body = { ...useSession().scopes, user_id, conversation_id, message_id: id };
  const explained = useRead("POST /messages/explain", { body }, { queryKey: ["reasons", body, content] });
  return (
    <section class="stack tight" aria-label="Why">
      <h3>Why, as each sentence reads today</h3>
      <Loaded query={explained}>
        {({ decisions, retractions }) => {
          const characters = [...content];
          const endings = retractions.map(
            ({ span, forget }): Line => ({
              span,
              text: characters.slice(...span).join(""),
              badge: ["Ends", "violet"],
              why: forget ? "It asks to forget something." : "It says that something no longer holds.",
            }),
          );
          const lines = [...(decisions ?? []).map((decision) => lineOf(decision, message)), ...endings];
          return lines
            .sort((a, b) => a.span[0] - b.span[0])
            .map(({ text, badge: [label, tone], why }, index) => (
              <div key={index} class="decision">
                <Badge tone={tone}>{label}</Badge>
                <div>
                  <p dir="auto">{text}</p>
                  <p class="muted small">{why}</p>
                </div>
              </div>
            ));
        }}
      </Loaded>
    </section>
  );
}

interface Line {
  span: [number, number];
  text: string;
  badge: [string, Tone];
  why: string;
}

function lineOf({ span, text, kept, reason, chance }: Decision, { role, withheld }: Message): Line {
  if (text.includes("[withheld]")) {
    const why = `It was never stored, because of: ${Object.keys(withheld).map(words).join(", ") || "the policy"}.`;
    return { span, text, badge: ["Withheld", "amber"], why };
  }
  const why =
    role === "assistant" && !kept ? "It tells of nothing that the assistant did or promised." : REASONS[reason];
  const odds = chance === null ? "" : ` The chance that it is worth keeping is ${percent(chance)}.`;
  return { span, text, badge: kept ? ["Kept", "green"] : ["Dropped", "grey"], why: why + odds };
}
