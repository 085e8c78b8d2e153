import type { ReactNode } from "react";

export function Banner({ text, children }: { text: string; children?: ReactNode }) {
  return (
    <div className="banner" role="alert">
      <p>{text}</p>
      {children}
    </div>
  );
}
