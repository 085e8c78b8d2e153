import { ArrowDown, ArrowUp, House, X } from "lucide-react";
import { useEffect, useRef } from "react";
import { useBilingual } from "../../../i18n/language";
import { IconButton } from "../../../ui/IconButton";
import { dialogWords } from "../strings/dialog";
import type { Listed } from "./DocumentChoice";
import { moved } from "./draft";

interface Props {
  pages: Listed[];
  homeId: string | null;
  onChange: (ids: string[]) => void;
}

/** Lists the site's pages in order. One moves by its arrows, or to the position typed beside it. */
export function PageOrder({ pages, homeId, onChange }: Props) {
  const words = useBilingual(dialogWords);
  const list = useRef<HTMLOListElement>(null);
  const ids = pages.map(({ id }) => id);
  const order = ids.join();
  useEffect(() => {
    list.current?.querySelector("li:focus-within")?.scrollIntoView({ block: "nearest" });
  }, [order]);

  function moveToTyped(id: string, input: HTMLInputElement) {
    const index = ids.indexOf(id);
    const wanted = Number.parseInt(input.value, 10) - 1;
    const reordered = moved(ids, id, Number.isNaN(wanted) ? index : wanted);
    input.value = String(reordered.indexOf(id) + 1);
    if (reordered.indexOf(id) !== index) onChange(reordered);
  }

  return (
    <section aria-label={words.pages(pages.length)}>
      <h3>{words.pages(pages.length)}</h3>
      <ol ref={list}>
        {pages.length === 0 && <li className="site-empty">{words.noPages}</li>}
        {pages.map(({ id, title, folder }, index) => (
          <li key={id}>
            <Position
              label={words.position(title)}
              position={index + 1}
              onTyped={(input) => moveToTyped(id, input)}
            />
            <span className="two-lines" title={title}>
              <span>{title}</span>
              {folder && <small>{folder}</small>}
            </span>
            {id === homeId && <House role="img" aria-label={words.home} />}
            <IconButton
              icon={ArrowUp}
              label={words.up(title)}
              aria-disabled={index === 0}
              onClick={() => onChange(moved(ids, id, index - 1))}
            />
            <IconButton
              icon={ArrowDown}
              label={words.down(title)}
              aria-disabled={index === pages.length - 1}
              onClick={() => onChange(moved(ids, id, index + 1))}
            />
            <IconButton
              icon={X}
              label={words.remove(title)}
              onClick={() => onChange(ids.filter((other) => other !== id))}
            />
          </li>
        ))}
      </ol>
    </section>
  );
}

interface PositionProps {
  label: string;
  position: number;
  onTyped: (input: HTMLInputElement) => void;
}

/** Shows a page's position. Another that is typed there counts at Enter, or on leaving the box. */
function Position({ label, position, onTyped }: PositionProps) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (input.current) input.current.value = String(position);
  }, [position]);
  return (
    <input
      ref={input}
      inputMode="numeric"
      aria-label={label}
      onFocus={({ target }) => target.select()}
      onBlur={({ target }) => onTyped(target)}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && onTyped(currentTarget)}
    />
  );
}
