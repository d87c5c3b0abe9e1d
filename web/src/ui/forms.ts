/** A submit handler that is given the form's fields by name. */
export const onSubmit = (handle: (fields: Record<string, string>) => void) => (event: Event) => {
  event.preventDefault();
  handle(Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement)) as Record<string, string>);
};

export const commaList = (typed: string) => typed.split(",").flatMap((item) => item.trim() || []);
