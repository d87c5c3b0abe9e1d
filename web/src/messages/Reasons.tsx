import type { Decision, Extracted, Message } from "scrubjay";
import { useRead } from "../api/queries";
import { percent, words } from "../format";
import { useSession } from "../shell/session";
import { Badge, type Tone } from "../ui/Badge";
import { Loaded } from "../ui/states";

const WITHHELD = "[withheld]";

const REASONS: Record<Decision["reason"], string> = {
  worth_keeping: "It may matter in a later conversation.",
  requested: "It is a posted fact, a declared command or a request to remember.",
  task: "It is a request, or talk of the task at hand.",
  chatter: "It is small talk, a reaction, or too vague to use.",
  elsewhere: "It is about a plot, an exercise or the world at large.",
  other_language: "It is in a language that the server is not set to read.",
  no_statement: "It states no fact to remember.",
};

interface Line {
  /** Where it begins in the message, in code points. */
  start: number;
  text: string;
  label: string;
  tone: Tone;
  why: string;
}

function decided({ span: [start], text, kept, reason, chance }: Decision, { role }: Message): Line {
  const why =
    role === "assistant" && !kept ? "It tells of nothing that the assistant did or promised." : REASONS[reason];
  const odds = chance === null ? "" : ` The chance that it is worth keeping is ${percent(chance)}.`;
  return { start, text, label: kept ? "Kept" : "Dropped", tone: kept ? "green" : "grey", why: why + odds };
}

function ending({ span, forget }: Extracted["retractions"][number], { content }: Message): Line {
  const why = forget ? "It asks to forget something." : "It says that something no longer holds.";
  return { start: span[0], text: [...content].slice(...span).join(""), label: "Ends", tone: "violet", why };
}

/** No reader sees these sentences, so they are found by what stands in their place. */
function withheldIn({ content, withheld }: Message): Line[] {
  const reasons = Object.keys(withheld).map(words).join(", ");
  const why = `It is not stored${reasons && `, because of: ${reasons}`}.`;
  let end = 0;
  return content
    .split(WITHHELD)
    .slice(0, -1)
    .map((before) => {
      end += [...before].length + WITHHELD.length;
      return { start: end - WITHHELD.length, text: WITHHELD, label: "Withheld", tone: "amber", why };
    });
}

function linesOf({ decisions, retractions }: Extracted, message: Message) {
  return [
    ...(decisions ?? []).map((decision) => decided(decision, message)),
    ...retractions.map((retraction) => ending(retraction, message)),
    ...withheldIn(message),
  ].sort((a, b) => a.start - b.start);
}

/** Why each sentence of a message is kept, dropped or withheld. */
export function Reasons({ message }: { message: Message }) {
  const { user_id, conversation_id, id, content } = message;
  const body = { ...useSession().scopes, user_id, conversation_id, message_id: id };
  // An edit or an erasure changes the text, and with it the reasons.
  const explained = useRead("POST /messages/explain", { body }, { queryKey: ["reasons", body, content] });
  return (
    <section class="stack tight" aria-label="Why">
      <h3>Why, as each sentence reads today</h3>
      <Loaded query={explained}>
        {(found) =>
          linesOf(found, message).map(({ text, label, tone, why }, index) => (
            <div key={index} class="decision">
              <Badge tone={tone}>{label}</Badge>
              <div>
                <p dir="auto">{text}</p>
                <p class="muted small">{why}</p>
              </div>
            </div>
          ))
        }
      </Loaded>
    </section>
  );
}
