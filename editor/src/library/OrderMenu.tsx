import { ArrowDownUp } from "lucide-react";
import { useWords } from "../i18n/language";
import { useStore } from "../shell/store";
import { IconButton } from "../ui/IconButton";
import { Menu, MenuChoices } from "../ui/Menu";
import { ORDERS, order } from "./order";

export function OrderMenu() {
  const words = useWords().library;
  return (
    <Menu align="end" trigger={<IconButton icon={ArrowDownUp} label={words.sort} />}>
      <MenuChoices
        label={words.sortBy}
        value={useStore(order)}
        choices={ORDERS}
        names={words.orders}
        onChoose={(choice) => order.set(choice)}
      />
    </Menu>
  );
}
