import type { Editor } from "@tiptap/core";
import { useEditorState } from "@tiptap/react";
import { Ellipsis, Minus, SquareSplitVertical, Subscript, Superscript } from "lucide-react";
import { insertBlock } from "../editing/blocks";
import { run } from "../editing/createEditor";
import { hasMark, toggleMark } from "../editing/marks";
import { useWords } from "../i18n/language";
import { Menu, MenuItem, MenuSeparator, MenuToggle } from "../ui/Menu";
import { Tool } from "./Tool";

const MARKS = [
  ["superscript", Superscript],
  ["subscript", Subscript],
] as const;

const BLOCKS = [
  ["horizontalRule", Minus],
  ["pageBreak", SquareSplitVertical],
] as const;

/** What is needed too seldom to deserve a button. */
export function MoreMenu({ editor }: { editor: Editor }) {
  const words = useWords().toolbar;
  return (
    <Menu trigger={<Tool icon={Ellipsis} label={words.more} />} refocus={() => editor.view.focus()}>
      <Items editor={editor} />
    </Menu>
  );
}

function Items({ editor }: { editor: Editor }) {
  const words = useWords().toolbar;
  const state = useEditorState({ editor, selector: () => editor.state, equalityFn: Object.is });
  return (
    <>
      {MARKS.map(([name, icon]) => (
        <MenuToggle
          key={name}
          icon={icon}
          label={words[name]}
          checked={hasMark(state, name)}
          onSelect={() => run(editor, toggleMark(name))}
        />
      ))}
      <MenuSeparator />
      {BLOCKS.map(([name, icon]) => (
        <MenuItem
          key={name}
          icon={icon}
          label={words[name]}
          onSelect={() => run(editor, insertBlock(name))}
        />
      ))}
    </>
  );
}
