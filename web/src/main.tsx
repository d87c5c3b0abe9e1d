import "./styles/index.css";
import { QueryClientProvider } from "@tanstack/preact-query";
import { render } from "preact";
import { queryClient } from "./api/queries";
import { App } from "./shell/App";
import { apiKey, takeKeyFromLink } from "./shell/key";
import { dismiss } from "./ui/Toast";

// Nothing that one key read may be shown to the next.
apiKey.subscribe(() => {
  queryClient.clear();
  dismiss();
});
takeKeyFromLink();
addEventListener("hashchange", takeKeyFromLink);

render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
  document.getElementById("root") as HTMLElement,
);
