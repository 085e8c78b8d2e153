import { ArrowDownUp } from "lucide-react";
import { useBilingual } from "../../i18n/language";
import { useStore } from "../../state/store";
import { IconButton } from "../../ui/IconButton";
import { Menu, MenuChoices } from "../../ui/Menu";
import { libraryWords } from "./libraryWords";
import { ORDERS, order } from "./order";

export function OrderMenu() {
  const words = useBilingual(libraryWords);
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
