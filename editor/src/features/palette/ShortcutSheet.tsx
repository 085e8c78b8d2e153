import { inGroups } from "../../core/commands/catalogue";
import { type Group, labelOf } from "../../core/commands/command";
import { keyNames } from "../../core/commands/keyNames";
import { useBilingual } from "../../i18n/language";
import { Dialog } from "../../ui/Dialog";
import { shortcutWords } from "./strings/shortcuts";
import { useWords } from "./words";

interface Row {
  label: string;
  keys?: string;
  typed?: string;
}

export default function ShortcutSheet({ onClose }: { onClose: () => void }) {
  const words = useBilingual(shortcutWords);
  const { commands } = useWords();
  const writing: Row[] = [
    { label: words.slash, typed: "/" },
    { label: words.lineBreak, keys: "Shift-Enter" },
    { label: words.indent, keys: "Tab" },
    { label: words.outdent, keys: "Shift-Tab" },
    { label: words.leave, keys: "Escape" },
    { label: words.tools, keys: "Alt-F10" },
  ];
  const groups = Object.entries(commands.groups).map(([group, title]) => ({
    title,
    rows: inGroups(group as Group)
      .filter(({ keys, typed }) => keys || typed)
      .map((command): Row => ({ ...command, label: labelOf(command) })),
  }));
  return (
    <Dialog title={words.title} intro={words.intro} onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too */}
      <section className="shortcut-sheet" tabIndex={0} aria-label={words.title}>
        <div>
          {[{ title: words.writing, rows: writing }, ...groups].map(
            ({ title, rows }) =>
              rows.length > 0 && (
                <div key={title}>
                  <h3>{title}</h3>
                  <dl>
                    {rows.map(({ label, keys, typed }) => (
                      <div key={label}>
                        <dt>{label}</dt>
                        <dd>
                          {typed && <code>{typed.trim()}</code>}
                          {keys && <kbd>{keyNames(keys)}</kbd>}
                        </dd>
                      </div>
                    ))}
                  </dl>
                </div>
              ),
          )}
        </div>
      </section>
    </Dialog>
  );
}
