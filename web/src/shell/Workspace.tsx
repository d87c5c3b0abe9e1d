import {
  Activity,
  BookOpen,
  Layers,
  LogOut,
  MessageSquare,
  MessagesSquare,
  ShieldCheck,
  SunMoon,
  Waypoints,
} from "lucide-preact";
import { useEffect } from "preact/hooks";
import { ActivityView } from "../activity/ActivityView";
import { GraphView } from "../graph/GraphView";
import { MemoriesView } from "../memories/MemoriesView";
import { MemoryDialogs } from "../memories/MemoryDialogs";
import { MemoryDrawer } from "../memories/MemoryDrawer";
import { MessageDrawer } from "../messages/MessageDrawer";
import { MessagesView } from "../messages/MessagesView";
import { PolicyView } from "../policy/PolicyView";
import { useStore } from "../store";
import { TryView } from "../try/TryView";
import { Badge } from "../ui/Badge";
import { signOut } from "./key";
import { href, leaveUser, route, toView } from "./route";
import { useSession } from "./session";
import { switchTheme } from "./theme";
import { UserPicker } from "./UserPicker";

const VIEWS = [
  {
    id: "try",
    title: "Try it",
    Icon: MessageSquare,
    View: TryView,
    about: "Say something, and see what is remembered.",
  },
  { id: "memories", title: "Memories", Icon: Layers, View: MemoriesView, about: "What is known, and who said it." },
  {
    id: "messages",
    title: "Messages",
    Icon: MessagesSquare,
    View: MessagesView,
    about: "What was said, and what became of it.",
  },
  { id: "graph", title: "Graph", Icon: Waypoints, View: GraphView, about: "How people, places and memories connect." },
  { id: "policy", title: "Policy", Icon: ShieldCheck, View: PolicyView, about: "What is never stored." },
  { id: "activity", title: "Activity", Icon: Activity, View: ActivityView, about: "Processing, jobs and data." },
] as const;

function leave() {
  signOut();
  leaveUser();
}

export function Workspace() {
  const { view, memory, message, in: conversation } = useStore(route);
  const { key, user, canWrite } = useSession();
  const current = VIEWS.find(({ id }) => id === view) ?? VIEWS[0];
  useEffect(() => {
    document.title = `${current.title} · Scrubjay`;
    scrollTo(0, 0);
  }, [current]);

  return (
    <div class="workspace">
      <header class="sidebar">
        <div class="brand">
          <img src="static/icon.svg" alt="" width="28" height="28" />
          <span class="wide-only">Scrubjay</span>
        </div>
        <UserPicker />
        <nav aria-label="Views">
          {VIEWS.map(({ id, title, Icon }) => (
            <a key={id} href={href(toView(id))} aria-current={id === current.id ? "page" : undefined}>
              <Icon />
              {title}
            </a>
          ))}
        </nav>
        <div class="menu">
          <a href="docs" target="_blank" rel="noreferrer" aria-label="API reference">
            <BookOpen />
            <span class="wide-only">API reference</span>
          </a>
          <button type="button" aria-label="Switch theme" onClick={switchTheme}>
            <SunMoon />
            <span class="wide-only">Switch theme</span>
          </button>
          <button type="button" aria-label="Sign out" onClick={leave}>
            <LogOut />
            <span class="wide-only">Sign out</span>
          </button>
        </div>
      </header>
      <main key={`${current.id} ${user}`} class={`view ${current.id}-view`}>
        <header class="row">
          <div class="grow">
            <h1>{current.title}</h1>
            <p class="muted">{current.about}</p>
          </div>
          {key.agent_id && <Badge>as agent {key.agent_id}</Badge>}
          {!canWrite && <Badge>{key.read_only ? "read-only" : "read-only for this user"}</Badge>}
        </header>
        <current.View />
      </main>
      {memory && <MemoryDrawer id={memory} />}
      {message && conversation && <MessageDrawer user_id={user} conversation_id={conversation} message_id={message} />}
      <MemoryDialogs />
    </div>
  );
}
