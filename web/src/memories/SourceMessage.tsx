import type { SourceRef } from "scrubjay";
import { Byline, toMessage, useMessage } from "../messages/parts";
import { href } from "../shell/route";
import { Loaded } from "../ui/states";

/** Characters shown on each side of the highlight. */
const AROUND = 300;

export function SourceMessage({ user, source }: { user: string; source: SourceRef }) {
  const { message_id, conversation_id, span } = source;
  const message = useMessage({ user_id: user, conversation_id, message_id });
  return (
    <Loaded query={message}>
      {(loaded) =>
        loaded ? (
          <figure>
            <Highlighted text={loaded.content} span={span} />
            <figcaption class="meta">
              <Byline message={loaded} />
              <a href={href(toMessage(loaded))}>Open the message</a>
            </figcaption>
          </figure>
        ) : (
          <p class="muted">This message is no longer kept.</p>
        )
      }
    </Loaded>
  );
}

function Highlighted({ text, span: [start, end] }: { text: string; span: SourceRef["span"] }) {
  // A span counts code points, where a string's own indexes count UTF-16 units.
  const characters = [...text];
  const cut = (from: number, to: number) => characters.slice(Math.max(from, 0), to).join("");
  return (
    <blockquote dir="auto">
      {start > AROUND && "…"}
      {cut(start - AROUND, start)}
      <mark>{cut(start, end)}</mark>
      {cut(end, end + AROUND)}
      {end + AROUND < characters.length && "…"}
    </blockquote>
  );
}
