// Imported here and not by the style sheet, so that the build lists their licences.
import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/inter/wght-italic.css";
import "@fontsource-variable/source-serif-4/wght.css";
import "@fontsource-variable/source-serif-4/wght-italic.css";
import "../styles/index.css";
import { createRoot } from "react-dom/client";
import { loadAccount } from "../core/account/account";
import { registerShellFeatures } from "../core/registry/shellRegistry";
import { Notices } from "../ui/notices";
import { watchBuild } from "../ui/upgrade";
import { App } from "./App";
import { CrashBoundary } from "./CrashBoundary";
import { SHELL_FEATURES } from "./features/shell";
import { takeHeadStart } from "./headStart";
import { installWorker } from "./installWorker";

registerShellFeatures(SHELL_FEATURES);
void loadAccount();
takeHeadStart();
watchBuild();
installWorker();

createRoot(document.getElementById("root") as HTMLElement).render(
  <CrashBoundary>
    <App />
    <Notices />
  </CrashBoundary>,
);
