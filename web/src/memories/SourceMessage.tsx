import { isNotFound, path } from "../api/http";
import { useGet } from "../api/queries";
import type { Message, SourceRef } from "../api/types";
import { useSession } from "../shell/session";
import { Loaded } from "../ui/states";
import { Byline } from "./parts";

/** Characters shown on each side of the highlight. */
const AROUND = 300;

export function SourceMessage({ user, source }: { user: string; source: SourceRef }) {
  const { message_id, conversation_id, span } = source;
  const query = { ...useSession().scopes, user_id: user, conversation_id };
  const message = useGet<Message>(path`/messages/${message_id}`, query);
  if (isNotFound(message.error)) {
    return <p class="muted">This message is no longer kept.</p>;
  }
  return (
    <Loaded query={message}>
      {(loaded) => (
        <figure>
          <Highlighted text={loaded.content} span={span} />
          <figcaption class="meta">
            <Byline message={loaded} />
          </figcaption>
        </figure>
      )}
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
