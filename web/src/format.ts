const days = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const moments = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const day = (time: string) => days.format(new Date(time));
export const moment = (time: string) => moments.format(new Date(time));
export const percent = (share: number) => `${Math.round(share * 100)}%`;
export const words = (name: string) => name.replaceAll("_", " ");

export const count = (amount: number, noun: string) =>
  `${amount.toLocaleString()} ${amount === 1 ? noun : `${noun.replace(/y$/, "ie")}s`}`;

export function shorten(text: string, length: number) {
  const characters = [...text];
  const start = characters.slice(0, length - 1).join("");
  return characters.length > length ? `${start.trimEnd()}…` : text;
}

export const quoted = (fact: string) => `“${shorten(fact, 80)}”`;

export const amounts = ({ messages, memories }: { messages: number; memories: number }) =>
  `${count(messages, "message")} and ${count(memories, "memory")}`;
