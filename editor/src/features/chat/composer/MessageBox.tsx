import type { ComponentProps, KeyboardEvent } from "react";

type Props = Omit<ComponentProps<"textarea">, "onChange"> & {
  onChange: (text: string) => void;
  onSend: () => void;
  onEscape?: () => void;
};

/** Shows the box for a message. Enter sends, and Shift+Enter makes a new line. */
export function MessageBox({ onChange, onSend, onEscape, ...props }: Props) {
  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") onEscape?.();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    onSend();
  }
  return (
    <textarea
      rows={2}
      onChange={(event) => onChange(event.target.value)}
      onKeyDown={onKeyDown}
      {...props}
    />
  );
}
