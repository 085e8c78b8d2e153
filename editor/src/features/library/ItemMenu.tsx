/** What the menus of documents, folders and conversations share. */

import { Ellipsis, Pin, PinOff } from "lucide-react";
import { type ReactNode, Suspense } from "react";
import { useBilingual } from "../../i18n/language";
import { IconButton } from "../../ui/IconButton";
import { Menu, MenuItem } from "../../ui/Menu";
import { lazyPart } from "../../ui/upgrade";
import { changing } from "./changing";
import { libraryWords } from "./libraryWords";
import type { MoveProps } from "./MoveDialog";

const MoveDialog = lazyPart(() => import("./MoveDialog"));

export function ItemMenu({ name, children }: { name: string; children: ReactNode }) {
  const label = useBilingual(libraryWords).actions(name);
  return (
    <Menu align="end" trigger={<IconButton icon={Ellipsis} label={label} />}>
      {children}
    </Menu>
  );
}

export function PinItem(props: { pinned: boolean; pin: (pinned: boolean) => Promise<unknown> }) {
  const words = useBilingual(libraryWords);
  return (
    <MenuItem
      icon={props.pinned ? PinOff : Pin}
      label={props.pinned ? words.unpin : words.pin}
      onSelect={() => changing(words.notChanged, props.pin(!props.pinned))}
    />
  );
}

export const Mover = (props: MoveProps) => (
  <Suspense>
    <MoveDialog {...props} />
  </Suspense>
);
