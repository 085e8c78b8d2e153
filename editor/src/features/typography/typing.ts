import { InputRule } from "@tiptap/core";
import type { AppliedTemplate } from "../../api/templates";
import { atLineEnd } from "../../core/editing/lineEnd";
import { markType } from "../../core/schema/types";
import { language } from "../../i18n/language";
import { preference, type Store } from "../../state/store";
import { substitution } from "./substitutions";

/** Whether this browser sets quotes, dashes and spaces as they are typed. */
export const typographySetting = preference("typography", ["on", "off"], "on");

const wanted = (line: string, look: Store<AppliedTemplate | null>) =>
  typographySetting.get() === "on"
    ? substitution(line, look.get()?.language ?? language.get())
    : null;

/**
 * Sets typography as an input rule, so it spares code, and Backspace or Ctrl+Z gives back what was
 * typed.
 */
export const typographyRule = (look: Store<AppliedTemplate | null>) =>
  new InputRule({
    find(line) {
      const found = wanted(line, look);
      return (
        found && { index: line.length - found.length, text: line.slice(-found.length), data: found }
      );
    },
    handler({ state: { tr, schema }, range, match }) {
      if (tr.doc.rangeHasMark(range.from, range.to, markType(schema, "code"))) return null;
      tr.insertText(match.data?.text, range.from, range.to);
      return undefined;
    },
  });

/** Enter completes what a space would: a colon that ends the line. */
export const typographyAtLineEnd = (look: Store<AppliedTemplate | null>) =>
  atLineEnd((tr, line) => {
    const found = line.endsWith(": ") && wanted(line, look);
    if (found) tr.insertText(found.text.slice(0, -1), tr.selection.from - 1, tr.selection.from);
  })();
