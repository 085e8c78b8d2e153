import { type LucideIcon, Pin } from "lucide-react";
import { type ComponentProps, createElement, type ReactNode, useState } from "react";
import { formatMoment, formatNumber } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { Link } from "../../ui/router";
import { libraryWords } from "./libraryWords";

const ROWS_PER_CLICK = 100;

interface RowsProps<T> {
  label: string;
  items: T[];
  atFirst?: number;
  children: (item: T) => ReactNode;
}

/** Shows a list. Of thousands of rows it draws only the first, until more are asked for. */
export function Rows<T>({ label, items, atFirst = ROWS_PER_CLICK, children }: RowsProps<T>) {
  const { more } = useBilingual(libraryWords);
  const [shown, setShown] = useState(atFirst);
  if (items.length === 0) return null;
  return (
    <ul className="document-list" aria-label={label}>
      {items.slice(0, shown).map((item) => children(item))}
      {shown < items.length && (
        <li>
          <button type="button" className="more" onClick={() => setShown(shown + ROWS_PER_CLICK)}>
            {more(formatNumber(items.length - shown))}
          </button>
        </li>
      )}
    </ul>
  );
}

interface RowProps {
  href: string;
  /** See `Link`. */
  to?: string;
  icon: LucideIcon;
  name: string;
  /** Where it is, if the list has a column for that. */
  place?: string | false;
  /** Each has a column on a wide screen. An empty string keeps its column empty. */
  details: (string | false | undefined)[];
  /** What follows the name, and needs more than plain words. */
  note?: ReactNode;
  pinned?: boolean;
  moment?: string;
  /** It comes before the link, as a checkbox does. */
  before?: ReactNode;
  /** Attributes and handlers for the row as a whole. */
  item?: ComponentProps<"li">;
  /** Its menu. */
  children?: ReactNode;
}

export function Row(props: RowProps) {
  const { href, to, icon: Icon, name, place, details, note, pinned, moment, children } = props;
  const words = useBilingual(libraryWords);
  const cells = details
    .filter((detail) => typeof detail === "string")
    .map((detail) => createElement("small", { title: detail }, detail));
  return (
    <li {...props.item}>
      {props.before}
      <Link href={href} to={to}>
        <Icon />
        <span className="row-name">
          <strong title={name}>
            {pinned && <Pin role="img" aria-label={words.pinned} />}
            {name}
          </strong>
          {note}
        </span>
        {createElement(
          "span",
          { className: "row-details" },
          typeof place === "string" && (
            <small className="row-place" title={place}>
              {place && <bdi>{place}</bdi>}
            </small>
          ),
          ...cells,
          moment && <time dateTime={moment}>{formatMoment(moment)}</time>,
        )}
      </Link>
      {children}
    </li>
  );
}
