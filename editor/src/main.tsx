// Imported here and not by the style sheet, so that the build lists their licences.
import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/inter/wght-italic.css";
import "@fontsource-variable/source-serif-4/wght.css";
import "@fontsource-variable/source-serif-4/wght-italic.css";
import "./styles/index.css";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { installWorker } from "./offline/installWorker";
import { loadAccount } from "./shell/account";
import { CrashBoundary } from "./shell/CrashBoundary";
import { takeHeadStart } from "./shell/headStart";
import { Notices } from "./shell/notices";
import { watchBuild } from "./shell/upgrade";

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
