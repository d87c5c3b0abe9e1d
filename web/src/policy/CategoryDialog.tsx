import type { OwnCategory } from "scrubjay";
import { FormDialog } from "../ui/Dialog";
import { commaList } from "../ui/forms";

interface Props {
  category: OwnCategory;
  onDone: (category: OwnCategory) => void;
  onClose: () => void;
}

export function CategoryDialog({ category, onDone, onClose }: Props) {
  function done({ name = "", words = "", examples = "" }: Record<string, string>) {
    onDone({
      name: name.trim(),
      words: commaList(words),
      examples: examples.split("\n").filter((line) => line.trim()),
    });
    onClose();
  }
  return (
    <FormDialog title="Your own category" action="Done" disabled={false} onConfirm={done} onClose={onClose}>
      <label class="field">
        Name
        <input name="name" defaultValue={category.name} maxLength={256} required autofocus />
      </label>
      <label class="field">
        Words, with commas between
        <input name="words" defaultValue={category.words?.join(", ")} />
      </label>
      <label class="field">
        Example sentences, one a line
        <textarea name="examples" rows={3} defaultValue={category.examples?.join("\n")} />
      </label>
      <p class="muted small">A sentence is withheld if it has one of the words, or is near an example in meaning.</p>
    </FormDialog>
  );
}
