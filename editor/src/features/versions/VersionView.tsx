import type { Editor } from "@tiptap/core";
import { ChevronDown, ChevronUp } from "lucide-react";
import { useCallback, useEffect, useRef, useState } from "react";
import { type AppliedTemplate, templateApi } from "../../api/templates";
import { type Comparison, PRESENT, type Version } from "../../api/versions";
import type { EditorContext } from "../../core/context";
import { Loading } from "../../core/shell/PlainPage";
import { formatDateAndTime } from "../../i18n/formats";
import { language, useBilingual } from "../../i18n/language";
import { useStore } from "../../state/store";
import { IconButton } from "../../ui/IconButton";
import { LoadFailure } from "../../ui/LoadFailure";
import { notifyError } from "../../ui/notices";
import { closeView, openView } from "../../ui/router";
import { colourScheme } from "../../ui/theme";
import { useLoaded } from "../../ui/useLoaded";
import { Sheet } from "../template/Sheet";
import { TemplateDiff } from "../template/TemplateDiff";
import { differenceOfLook } from "./differences";
import { pastEditor } from "./pastEditor";
import { RestoreDialog } from "./RestoreDialog";
import { bringBack, compare } from "./restoring";
import { versionWords } from "./strings/panel";

const PATIENCE_MS = 10_000;

const nameOf = ({ name, created_at }: Version) => name || formatDateAndTime(created_at);

interface Props {
  context: EditorContext;
  /** Newest first. */
  all: Version[];
  version: Version;
  otherId: string | undefined;
  onRestored: () => void;
}

/**
 * Shows a version over the live page, which stays as it is. Differences run from older to newer.
 */
export function VersionView({ context, all, version, otherId, onRestored }: Props) {
  const words = useBilingual(versionWords);
  const { writable } = useStore(context.provider.standing);
  const [isAsking, setIsAsking] = useState(false);
  const other: Version | typeof PRESENT =
    otherId === PRESENT ? PRESENT : (all.find(({ id }) => id === otherId) ?? version);
  const isOtherOlder = other !== PRESENT && all.indexOf(other) > all.indexOf(version);
  const older = isOtherOlder ? other : version;
  const newer = isOtherOlder ? version : other;
  const newerId = newer === PRESENT ? PRESENT : newer.id;

  function leaveRestored() {
    closeView("version");
    onRestored();
  }

  return (
    <section className="version-view" aria-label={nameOf(version)}>
      <header>
        <h2>{nameOf(version)}</h2>
        <select
          aria-label={words.compare}
          value={other === PRESENT ? PRESENT : other.id}
          onChange={({ target: { value } }) =>
            openView("version", value === version.id ? value : `${version.id}..${value}`)
          }
        >
          <option value={version.id}>{words.alone}</option>
          <option value={PRESENT}>{words.againstPresent}</option>
          {all
            .filter((each) => each !== version)
            .map((each) => (
              <option key={each.id} value={each.id}>
                {words.against(nameOf(each))}
              </option>
            ))}
        </select>
        {writable && (
          <button type="button" className="button primary" onClick={() => setIsAsking(true)}>
            {words.restore}
          </button>
        )}
      </header>
      {isAsking && (
        <RestoreDialog
          context={context}
          versionId={version.id}
          name={nameOf(version)}
          onClose={() => setIsAsking(false)}
          onRestored={leaveRestored}
        />
      )}
      <Compared
        key={older.id + newerId}
        context={context}
        from={older.id}
        to={newerId}
        mayBringBack={writable && newer === PRESENT}
        span={words.span(nameOf(older), newer === PRESENT ? null : nameOf(newer))}
      />
    </section>
  );
}

type Past = Comparison & { look: AppliedTemplate };

async function load(context: EditorContext, from: string, to: string): Promise<Past> {
  const comparison = await compare(context, from, to);
  const [first] = comparison.content;
  const front_matter = (first?.type === "frontMatter" && first.content?.[0]?.text) || "";
  const tongue = context.template.shown.get()?.language ?? language.get();
  const given = { front_matter, sample: "", language: tongue };
  return { ...comparison, look: await templateApi.read(given, AbortSignal.timeout(PATIENCE_MS)) };
}

interface ComparedProps {
  context: EditorContext;
  from: string;
  to: string;
  span: string;
  mayBringBack: boolean;
}

function Compared({ context, from, to, span, mayBringBack }: ComparedProps) {
  const words = useBilingual(versionWords);
  const [loaded, reload] = useLoaded(["comparison", from, to], () => load(context, from, to));
  const page = useRef<HTMLDivElement>(null);
  const at = useRef(-1);
  const choose = useCallback(
    (difference: string) =>
      bringBack(context, from, difference)
        .catch((error: unknown) => notifyError(words.notBroughtBack, error))
        .finally(reload),
    [context, from, words, reload],
  );
  // Ctrl+Z, or the notice's Undo, makes a difference again.
  useEffect(
    () => (to === PRESENT ? context.provider.news.edits.subscribe(reload) : undefined),
    [context, to, reload],
  );
  if (loaded.state === "loading") return <Loading />;
  if (loaded.state === "failed") return <LoadFailure of={loaded} onRetry={reload} />;
  const { changes } = loaded.value;
  const ofLook = changes.flatMap((change) => change.look ?? []);
  const lookDifference = differenceOfLook(loaded.value);

  function step(by: 1 | -1) {
    const marks = [...(page.current?.querySelectorAll(".difference") ?? [])];
    at.current = by < 0 && at.current <= 0 ? marks.length - 1 : (at.current + by) % marks.length;
    const mark = marks[at.current];
    (mark?.nextElementSibling ?? mark?.parentElement)?.scrollIntoView({ block: "center" });
  }

  return (
    <>
      {from !== to && (
        <div className="legend diff">
          <p>
            {span}{" "}
            {changes.length === 0 ? (
              words.same
            ) : (
              <>
                <del>{words.removed}</del> <ins>{words.added}</ins>
              </>
            )}
          </p>
          {changes.length > 0 && (
            <>
              <IconButton icon={ChevronUp} label={words.previous} onClick={() => step(-1)} />
              <IconButton icon={ChevronDown} label={words.next} onClick={() => step(1)} />
            </>
          )}
        </div>
      )}
      <div className="past-page" ref={page}>
        {ofLook.length > 0 && (
          <div className="look-changes">
            <TemplateDiff differences={ofLook} />
            {mayBringBack && lookDifference && (
              <button
                type="button"
                className="button small"
                onClick={() => choose(lookDifference.id)}
              >
                {words.bringBack}
              </button>
            )}
          </div>
        )}
        <PastSheet
          context={context}
          past={loaded.value}
          onChosen={mayBringBack ? choose : undefined}
        />
      </div>
    </>
  );
}

interface SheetProps {
  context: EditorContext;
  past: Past;
  onChosen: ((difference: string) => void) | undefined;
}

function PastSheet({ context, past, onChosen }: SheetProps) {
  const label = useBilingual(versionWords).text;
  const scheme = useStore(colourScheme);
  const place = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor | null>(null);
  useEffect(() => {
    const made = pastEditor(place.current as HTMLElement, context, past, label, onChosen);
    setEditor(made);
    return () => made.destroy();
  }, [context, past, label, scheme, onChosen]);
  return <Sheet template={context.template} past={past.look} editor={editor} place={place} />;
}
