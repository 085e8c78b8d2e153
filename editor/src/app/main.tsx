// Imported here and not by the style sheet, so that the build lists their licences.
import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/inter/wght-italic.css";
import "@fontsource-variable/source-serif-4/wght.css";
import "@fontsource-variable/source-serif-4/wght-italic.css";
import "./styles.css";
import { createRoot } from "react-dom/client";
import { loadAccount } from "../core/account/account";
import { registerShellFeatures } from "../core/registry/shellRegistry";
import { startCatalogue } from "../i18n/catalogue";
import { Notices } from "../ui/notices";
import { watchBuild } from "../ui/upgrade";
import { App } from "./App";
import { CrashBoundary } from "./CrashBoundary";
import { loadCatalogue } from "./catalogues/load";
import { SHELL_FEATURES } from "./features/shell";
import { takeHeadStart } from "./headStart";
import { installWorker } from "./installWorker";
import { NoWords } from "./NoWords";

function start(): void {
  watchBuild();
  installWorker();
  root.render(
    <CrashBoundary>
      <App />
      <Notices />
    </CrashBoundary>,
  );
}

function giveUp(error: unknown): void {
  console.error("The words of the interface did not load.", error);
  root.render(<NoWords />);
}

const root = createRoot(document.getElementById("root") as HTMLElement);
registerShellFeatures(SHELL_FEATURES);
startCatalogue(loadCatalogue).then(start, giveUp);
void loadAccount();
takeHeadStart();
