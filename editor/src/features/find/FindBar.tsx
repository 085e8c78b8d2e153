import { TextSelection } from "@tiptap/pm/state";
import { ChevronDown, ChevronUp, Replace, X } from "lucide-react";
import {
  type KeyboardEvent,
  Suspense,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { hasAccount } from "../../core/account/account";
import { mayEdit } from "../../core/commands/availability";
import { inOneStep } from "../../core/commands/command";
import type { EditorContext } from "../../core/context";
import type { Span } from "../../core/editing/changeMap";
import { scrollerOf } from "../../core/editing/geometry";
import { useSettledState } from "../../core/editing/useSettledState";
import { formatNumber } from "../../i18n/formats";
import { IconButton } from "../../ui/IconButton";
import { lazyPart } from "../../ui/upgrade";
import { findRequestOf } from "./findRequest";
import { highlight } from "./foundHighlights";
import { finder, type Options, replaceMatches } from "./matching";
import { useWords } from "./words";

const ReplaceInProject = lazyPart(() => import("../replacing/ReplaceInProject"));

const LONGEST_SEED = 100;
const OPTIONS = ["matchCase", "wholeWord", "matchAccents"] as const;

/** The current match is the first one from the cursor, which follows everyone's typing. */
const rankFrom = (matches: Span[], pos: number) =>
  Math.max(
    0,
    matches.findIndex(({ from }) => from >= pos),
  );

export function FindBar({
  context,
  request,
}: {
  context: EditorContext;
  request: { replacing: boolean };
}) {
  const { find: words, close: closeLabel } = useWords();
  const { view } = context.editor;
  const box = useRef<HTMLInputElement>(null);
  const bar = useRef<HTMLElement>(null);
  const [query, setQuery] = useState("");
  const [replacement, setReplacement] = useState("");
  const [replacing, setReplacing] = useState(false);
  const [options, setOptions] = useState<Options>({
    matchCase: false,
    wholeWord: false,
    matchAccents: false,
  });
  const [standing, setStanding] = useState({ rank: 0, total: 0, replaced: 0 });
  const find = useMemo(() => finder(options), [options]);
  const { doc } = useSettledState(context.editor);

  /** Searches the text as it now is. With a `step`, it selects a match and shows it. */
  function refresh(step?: -1 | 0 | 1, replaced = 0) {
    const { doc, selection, tr } = view.state;
    const matches = find(doc, query);
    let rank = rankFrom(matches, selection.from);
    const isOnMatch = matches[rank]?.from === selection.from && matches[rank]?.to === selection.to;
    if (step === -1 || (step === 1 && isOnMatch))
      rank = (rank + step + matches.length) % matches.length || 0;
    const match = step === undefined ? undefined : matches[rank];
    if (match) view.dispatch(tr.setSelection(TextSelection.create(doc, match.from, match.to)));
    highlight(view, matches, rank);
    if (match) revealCurrent(scrollerOf(view));
    setStanding((last) => ({
      rank,
      total: matches.length,
      replaced: step === undefined ? last.replaced : replaced,
    }));
  }

  useLayoutEffect(() => {
    const { selection, doc } = view.state;
    const { from, to, $from, $to, empty } = selection;
    const isSeed = view.hasFocus() && !empty && $from.sameParent($to) && to - from <= LONGEST_SEED;
    const input = box.current as HTMLInputElement;
    if (isSeed) {
      // Written now, so that it can be selected now.
      input.value = doc.textBetween(from, to, " ", " ");
      setQuery(input.value);
    }
    if (request.replacing) setReplacing(true);
    input.focus();
    input.select();
  }, [view, request]);

  // A new question moves the selection, and a new text does not.
  useEffect(() => refresh(0), [query, find]);
  useEffect(() => refresh(), [doc]);
  useEffect(() => () => void (view.isDestroyed || highlight(view, [], 0)), [view]);

  function replace(all: boolean) {
    const { doc, selection, tr } = view.state;
    const matches = find(doc, query);
    const chosen = all
      ? matches
      : matches.filter(({ from, to }) => from === selection.from && to === selection.to);
    if (chosen.length > 0) {
      replaceMatches(tr, chosen, replacement);
      // After the new words, which may hold what is looked for.
      tr.setSelection(TextSelection.near(tr.doc.resolve(tr.mapping.map(selection.to))));
      inOneStep(context, () => view.dispatch(tr));
    }
    refresh(0, all ? chosen.length : 0);
    // In a box, Ctrl+Z would undo its own text and not the replacements.
    if (all) bar.current?.focus();
  }

  function close() {
    findRequestOf(context).set(null);
    view.focus();
  }

  const onEnter = (action: (event: KeyboardEvent) => void) => (event: KeyboardEvent) => {
    if (event.key === "Enter" && !event.nativeEvent.isComposing) action(event);
  };
  const { rank, total, replaced } = standing;
  const place =
    total > 0 ? words.place(formatNumber(rank + 1), formatNumber(total)) : query && words.none;
  const editable = mayEdit(context);
  const { project } = context.info;
  return (
    <search
      ref={bar}
      tabIndex={-1}
      className="popup find-bar"
      // The keys of its dialog come through here too.
      onKeyDown={({ key, target }) =>
        key === "Escape" && bar.current?.contains(target as Node) && close()
      }
    >
      <div>
        <input
          ref={box}
          className="box"
          aria-label={words.label}
          placeholder={words.label}
          value={query}
          onChange={({ target }) => setQuery(target.value)}
          onKeyDown={onEnter(({ shiftKey }) => refresh(shiftKey ? -1 : 1))}
        />
        <small aria-live="polite">{replaced > 0 ? words.replaced(replaced) : place}</small>
        <IconButton icon={ChevronUp} label={words.previous} onClick={() => refresh(-1)} />
        <IconButton icon={ChevronDown} label={words.next} onClick={() => refresh(1)} />
        <IconButton icon={X} label={closeLabel} onClick={close} />
      </div>
      {replacing && editable && (
        <div>
          <input
            className="box"
            aria-label={words.replacement}
            placeholder={words.replacement}
            value={replacement}
            onChange={({ target }) => setReplacement(target.value)}
            onKeyDown={onEnter(() => replace(false))}
          />
          <button type="button" className="button small" onClick={() => replace(false)}>
            {words.replace}
          </button>
          <button type="button" className="button small" onClick={() => replace(true)}>
            {words.replaceAll}
          </button>
        </div>
      )}
      {replacing && editable && project && hasAccount() && (
        <Suspense>
          <ReplaceInProject
            project={project}
            phrases={{
              find: query,
              replace: replacement,
              match_case: options.matchCase,
              whole_words: options.wholeWord,
            }}
            whenSaved={() => context.provider.whenSaved()}
          />
        </Suspense>
      )}
      <div>
        {OPTIONS.map((name) => (
          <label key={name}>
            <input
              type="checkbox"
              checked={options[name]}
              onChange={({ target }) => setOptions({ ...options, [name]: target.checked })}
            />
            {words.options[name]}
          </label>
        ))}
        {editable && (
          <IconButton
            icon={Replace}
            label={words.showReplace}
            aria-pressed={replacing}
            onClick={() => setReplacing(!replacing)}
          />
        )}
      </div>
    </search>
  );
}

/**
 * Scrolls to the current match. The page stays still if the match is already in sight, and clear of
 * the bar.
 */
function revealCurrent(scroller: HTMLElement): void {
  const match = scroller.querySelector(".found.current");
  if (!match) return;
  const { left, top, width } = match.getBoundingClientRect();
  const isInSight = match.contains(document.elementFromPoint(left + width / 2, top + 1));
  if (!isInSight) match.scrollIntoView({ block: "center", inline: "nearest" });
}
