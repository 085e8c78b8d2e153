import { ArrowDown, ArrowUp } from "lucide-react";
import { useBilingual } from "../../i18n/language";
import { useStore } from "../../state/store";
import { libraryWords } from "./libraryWords";
import { chooseOrder, direction, type Order, order, reverseOrder } from "./order";

/** Names the columns of the list. Those of the name and the date sort it, unless it `isRecent`. */
export function ColumnHeads({ showsPlace, isRecent }: { showsPlace: boolean; isRecent: boolean }) {
  const { columns } = useBilingual(libraryWords);
  const date = useStore(order) === "created" ? "created" : "changed";
  return (
    <div className="column-heads">
      <span className="row-name">{isRecent ? columns.title : <SortButton by="title" />}</span>
      <span className="row-details">
        {showsPlace && <small>{columns.place}</small>}
        <small>{columns.author}</small>
        <span>{isRecent ? columns.opened : <SortButton by={date} />}</span>
      </span>
    </div>
  );
}

function SortButton({ by }: { by: Order }) {
  const words = useBilingual(libraryWords);
  const isChosen = useStore(order) === by;
  const ascends = (useStore(direction) === "forward") === (by === "title");
  return (
    <button
      type="button"
      title={isChosen ? words.reverse : words.sort}
      onClick={() => (isChosen ? reverseOrder() : chooseOrder(by))}
    >
      {words.columns[by]}
      {isChosen && (ascends ? <ArrowUp /> : <ArrowDown />)}
    </button>
  );
}
