import type { EditorView } from "@tiptap/pm/view";
import { X } from "lucide-react";
import { type CSSProperties, type MouseEvent, useEffect, useMemo, useRef, useState } from "react";
import type { EditorContext } from "../../core/context";
import { boxOf, scrollerOf } from "../../core/editing/geometry";
import { useSettledState } from "../../core/editing/useSettledState";
import { headingsOf } from "../../core/headings/sections";
import { goToHeading, namedHeadings } from "../../core/headings/slugs";
import { IconButton } from "../../ui/IconButton";
import { outlineOpenOf } from "./outlineOpen";
import { WordCount } from "./WordCount";
import { useWords } from "./words";

/** A section is being read once its heading is within this many pixels of the top. */
const READING_LINE = 96;

function sectionInView(view: EditorView): number {
  const headings = headingsOf(view.state.doc);
  const line = scrollerOf(view).getBoundingClientRect().top + READING_LINE;
  let low = 0;
  let high = headings.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (boxOf(view, headings[middle]?.[1] as number).top <= line) low = middle;
    else high = middle - 1;
  }
  return low;
}

const reveal = (entry: HTMLElement | null) => void entry?.scrollIntoView({ block: "nearest" });

export default function OutlinePanel({ context }: { context: EditorContext }) {
  const words = useWords();
  const { editor } = context;
  const { view } = editor;
  const { doc } = useSettledState(editor);
  const headings = useMemo(() => namedHeadings(doc), [doc]);
  const [current, setCurrent] = useState(0);
  const panel = useRef<HTMLElement>(null);
  /** Where a jump left the page: near the end, the heading chosen cannot reach the top. */
  const jumpedTo = useRef(-1);

  useEffect(() => {
    if (headings.length === 0) return;
    const scroller = scrollerOf(view);
    const follow = () => scroller.scrollTop !== jumpedTo.current && setCurrent(sectionInView(view));
    follow();
    scroller.addEventListener("scroll", follow, { passive: true });
    return () => scroller.removeEventListener("scroll", follow);
  }, [view, headings]);

  function jump(event: MouseEvent, slug: string, rank: number) {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    goToHeading(view, slug);
    jumpedTo.current = scrollerOf(view).scrollTop;
    setCurrent(rank);
    const coversText = panel.current && getComputedStyle(panel.current).position === "absolute";
    if (coversText) outlineOpenOf(context).set(false);
  }

  function close() {
    outlineOpenOf(context).set(false);
    view.focus();
  }

  const top = headings.reduce((least, { level }) => Math.min(least, level), 6);
  return (
    <nav
      className="outline"
      ref={panel}
      aria-label={words.outline.title}
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <header>
        <h2>{words.outline.title}</h2>
        <IconButton icon={X} label={words.close} onClick={close} />
      </header>
      <div>
        {headings.length === 0 && <p className="quiet">{words.outline.empty}</p>}
        {[...headings.entries()].map(
          ([rank, { slug, text, level }]) =>
            text && (
              <a
                key={rank}
                href={`#${slug}`}
                ref={rank === current ? reveal : undefined}
                aria-current={rank === current ? "location" : undefined}
                style={{ "--depth": level - top } as CSSProperties}
                onClick={(event) => jump(event, slug, rank)}
              >
                {text}
              </a>
            ),
        )}
      </div>
      <WordCount editor={editor} />
    </nav>
  );
}
