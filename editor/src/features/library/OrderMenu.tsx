import { ArrowDownUp } from "lucide-react";
import { useBilingual } from "../../i18n/language";
import { useStore } from "../../state/store";
import { IconButton } from "../../ui/IconButton";
import { Menu, MenuChoices, MenuSeparator, MenuToggle } from "../../ui/Menu";
import { libraryWords } from "./libraryWords";
import { chooseOrder, direction, ORDERS, order, reverseOrder } from "./order";

export function OrderMenu() {
  const words = useBilingual(libraryWords);
  return (
    <Menu align="end" trigger={<IconButton icon={ArrowDownUp} label={words.sort} />}>
      <MenuChoices
        label={words.sortBy}
        value={useStore(order)}
        choices={ORDERS}
        names={words.orders}
        onChoose={chooseOrder}
      />
      <MenuSeparator />
      <MenuToggle
        icon={ArrowDownUp}
        label={words.reverse}
        checked={useStore(direction) === "reverse"}
        onSelect={reverseOrder}
      />
    </Menu>
  );
}
