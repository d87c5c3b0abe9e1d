import type { Message } from "scrubjay";
import { href } from "../shell/route";
import { Outcomes } from "./Outcomes";
import { toMessage } from "./parts";

export function Turn({ message }: { message: Message }) {
  return (
    <div class={`turn ${message.role}`}>
      {message.name && <p class="muted small">{message.name}</p>}
      <a class="bubble" href={href(toMessage(message))} title="See why each sentence was kept or dropped">
        <span class="excerpt" dir="auto">
          {message.content}
        </span>
      </a>
      <Outcomes message={message} />
    </div>
  );
}
