import { Button } from "@radix-ui/react-toolbar";
import type { ComponentProps } from "react";
import { shortcut } from "../i18n/formats";
import { IconButton } from "../ui/IconButton";

/** A toolbar button. `letter` is the key that does the same with the command key. */
export function Tool({
  letter,
  ...props
}: ComponentProps<typeof IconButton> & { letter?: string }) {
  const title = letter ? `${props.label} (${shortcut(letter.toUpperCase())})` : props.label;
  return (
    <Button asChild disabled={props.disabled}>
      <IconButton title={title} {...props} />
    </Button>
  );
}
