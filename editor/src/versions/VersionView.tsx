import type { Editor } from "@tiptap/core";
import { ChevronDown, ChevronUp } from "lucide-react";
import { useCallback, useEffect, useRef, useState } from "react";
import { type Look, looks } from "../api/looks";
import { type Comparison, PRESENT, type Version, versions } from "../api/versions";
import { LookDiff } from "../chat/LookDiff";
import type { Desk } from "../commands/command";
import { versionWords } from "../i18n/areas/versions";
import { formatDateAndTime } from "../i18n/formats";
import { language, useAreaWords } from "../i18n/language";
import { Sheet } from "../look/Sheet";
import { Loading } from "../shell/PlainPage";
import { closeView, openView } from "../shell/router";
import { useStore } from "../shell/store";
import { colourScheme } from "../shell/theme";
import { useLoaded } from "../shell/useLoaded";
import { IconButton } from "../ui/IconButton";
import { LoadFailure } from "../ui/LoadFailure";
import { useAction } from "../ui/useAction";
import { pastEditor } from "./pastEditor";
import { restore } from "./restoring";

const PATIENCE_MS = 10_000;

const nameOf = ({ name, created_at }: Version) => name || formatDateAndTime(created_at);

interface Props {
  desk: Desk;
  /** Newest first. */
  all: Version[];
  version: Version;
  otherId: string | undefined;
  onRestored: () => void;
}

/** A version over the live page, which stays as it is. Differences run from older to newer. */
export function VersionView({ desk, all, version, otherId, onRestored }: Props) {
  const words = useAreaWords(versionWords);
  const { writable } = useStore(desk.provider.standing);
  const { run, busy, failure } = useAction();
  const other: Version | typeof PRESENT =
    otherId === PRESENT ? PRESENT : (all.find(({ id }) => id === otherId) ?? version);
  const isOtherOlder = other !== PRESENT && all.indexOf(other) > all.indexOf(version);
  const older = isOtherOlder ? other : version;
  const newer = isOtherOlder ? version : other;
  const newerId = newer === PRESENT ? PRESENT : newer.id;

  async function putBack() {
    await restore(desk, version.id, nameOf(version));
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
          <button
            type="button"
            className="button primary"
            disabled={busy}
            onClick={() => run(putBack)}
          >
            {words.restore}
          </button>
        )}
      </header>
      {failure}
      <Compared
        key={older.id + newerId}
        desk={desk}
        from={older.id}
        to={newerId}
        span={words.span(nameOf(older), newer === PRESENT ? null : nameOf(newer))}
      />
    </section>
  );
}

type Past = Comparison & { look: Look };

async function load({ provider, look }: Desk, from: string, to: string): Promise<Past> {
  if (to === PRESENT && provider.status.get().save === "saving") await provider.whenSaved();
  const comparison = await versions.compare(from, to);
  const [first] = comparison.content;
  const front_matter = (first?.type === "frontMatter" && first.content?.[0]?.text) || "";
  const tongue = look.shown.get()?.language ?? language.get();
  const given = { front_matter, sample: "", language: tongue };
  return { ...comparison, look: await looks.read(given, AbortSignal.timeout(PATIENCE_MS)) };
}

function Compared(props: { desk: Desk; from: string; to: string; span: string }) {
  const { desk, from, to, span } = props;
  const words = useAreaWords(versionWords);
  const [loaded, reload] = useLoaded(useCallback(() => load(desk, from, to), [desk, from, to]));
  const page = useRef<HTMLDivElement>(null);
  const at = useRef(-1);
  if (loaded.state === "loading") return <Loading />;
  if (loaded.state === "failed") return <LoadFailure of={loaded} onRetry={reload} />;
  const { changes } = loaded.value;
  const ofLook = changes.flatMap((change) => change.look ?? []);

  function step(by: 1 | -1) {
    const marks = [...(page.current?.querySelectorAll(".difference") ?? [])];
    at.current = by < 0 && at.current <= 0 ? marks.length - 1 : (at.current + by) % marks.length;
    marks[at.current]?.nextElementSibling?.scrollIntoView({ block: "center" });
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
            <LookDiff differences={ofLook} />
          </div>
        )}
        <PastSheet desk={desk} past={loaded.value} />
      </div>
    </>
  );
}

function PastSheet({ desk, past }: { desk: Desk; past: Past }) {
  const label = useAreaWords(versionWords).text;
  const scheme = useStore(colourScheme);
  const place = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor | null>(null);
  useEffect(() => {
    const made = pastEditor(place.current as HTMLElement, desk.look, past, label);
    setEditor(made);
    return () => made.destroy();
  }, [desk, past, label, scheme]);
  return <Sheet look={desk.look} past={past.look} editor={editor} place={place} />;
}
