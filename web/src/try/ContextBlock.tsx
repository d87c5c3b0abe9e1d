import { keepPreviousData } from "@tanstack/preact-query";
import { Braces } from "lucide-preact";
import { useRead } from "../api/queries";
import { count } from "../format";
import { useSession } from "../shell/session";
import { Badge } from "../ui/Badge";
import { Empty, Loaded } from "../ui/states";
import { useDebounced } from "../ui/useDebounced";

/** Tags, headings and each item's dash are set off. The text itself is untouched. */
function Line({ text }: { text: string }) {
  if (!text.startsWith("- ")) return <div class={text.startsWith("<") ? "tag" : "heading"}>{text}</div>;
  return (
    <div>
      <span class="muted">- </span>
      {text.slice(2)}
    </div>
  );
}

export function ContextBlock({ query }: { query?: string }) {
  // Without `all_scopes`, as a chat backend would ask.
  const body = { user_id: useSession().user, query: useDebounced(query) };
  const context = useRead("POST /context", { body }, { placeholderData: keepPreviousData });
  return (
    <section class="card pane" aria-label="Context block">
      <header class="row">
        <div class="grow">
          <h2>Context block</h2>
          <p class="muted small clip">Exactly what a prompt would get{body.query ? ` for “${body.query}”` : "."}</p>
        </div>
        {context.data && (
          <Badge tone="blue">
            {count(context.data.memory_ids.length, "memory")} · {count(context.data.tokens, "token")}
          </Badge>
        )}
      </header>
      <Loaded query={context}>
        {({ text }) =>
          text ? (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls by keyboard only what has the focus.
            <pre class="context" tabIndex={0}>
              {text.split(/(?<=\n)/).map((line, index) => (
                <Line key={index} text={line} />
              ))}
            </pre>
          ) : (
            <Empty Icon={Braces} title="The block is empty">
              <p>It fills with the profile, standing commands and whatever bears on the message.</p>
            </Empty>
          )
        }
      </Loaded>
    </section>
  );
}
