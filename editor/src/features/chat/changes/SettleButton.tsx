import type { ComponentProps } from "react";
import type { Settling, Verb } from "./useSettling";

type Props = ComponentProps<"button"> & {
  verb: Verb | "publish";
  settling: Settling;
  onClick: () => void;
};

/** It ignores the second half of a double click, which was meant for the button that it replaces. */
export function SettleButton({ verb, settling, disabled, onClick, ...button }: Props) {
  return (
    <button
      type="button"
      className={`button small ${verb}`}
      disabled={settling.busy || disabled}
      onClick={({ detail }) => detail < 2 && onClick()}
      {...button}
    />
  );
}
