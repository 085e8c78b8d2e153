import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

type Props = ComponentProps<"button"> & { icon: LucideIcon; label: string };

export function IconButton({ icon: Icon, label, ...props }: Props) {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...props}>
      <Icon />
    </button>
  );
}

/** Shows a button whose label gives way to its icon on a narrow screen. */
export function FoldingButton({ icon: Icon, label, ...props }: Props) {
  return (
    <button type="button" className="button folding" {...props}>
      <Icon />
      <span>{label}</span>
    </button>
  );
}
