import "./styles/index.css";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { loadAccount } from "./shell/account";
import { CrashBoundary } from "./shell/CrashBoundary";
import { Notices } from "./shell/notices";

void loadAccount();

createRoot(document.getElementById("root") as HTMLElement).render(
  <CrashBoundary>
    <App />
    <Notices />
  </CrashBoundary>,
);
