import { Component, type ReactNode } from "react";
import { FailurePage } from "../core/shell/PlainPage";
import { words } from "../core/words";
import { Problem } from "../i18n/problem";

/** Offers a reload instead of a blank page, as when an upgrade has replaced a script. */
export class CrashBoundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override render() {
    if (!this.state.error) return this.props.children;
    return (
      <FailurePage
        title={words().crashed}
        error={new Problem("crashed")}
        onRetry={() => location.reload()}
      />
    );
  }
}
