import type { ComponentProps } from "react";

/** Shows a checkbox. One that `isMixed` stands for several things, of which only some are ticked. */
export function Checkbox({ isMixed, ...input }: ComponentProps<"input"> & { isMixed?: boolean }) {
  function mark(box: HTMLInputElement | null) {
    if (box) box.indeterminate = Boolean(isMixed);
  }
  return <input type="checkbox" ref={mark} {...input} />;
}
