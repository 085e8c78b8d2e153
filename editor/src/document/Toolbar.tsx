import { Root, Separator } from "@radix-ui/react-toolbar";
import type { Editor } from "@tiptap/core";
import type { Command, EditorState } from "@tiptap/pm/state";
import { useEditorState } from "@tiptap/react";
import {
  Bold,
  Code,
  Highlighter,
  Image,
  Italic,
  List,
  ListOrdered,
  ListTodo,
  type LucideIcon,
  Quote,
  Redo2,
  Strikethrough,
  Underline,
  Undo2,
} from "lucide-react";
import { isQuoted, toggleQuote } from "../editing/blocks";
import { contentError } from "../editing/collaboration";
import { run } from "../editing/createEditor";
import { MARK_KEYS } from "../editing/keys";
import { enclosingList, toggleList } from "../editing/lists";
import { hasMark, toggleMark } from "../editing/marks";
import { useWords } from "../i18n/language";
import { addImages, pickImages } from "../images/imageEditing";
import { isA } from "../schema/types";
import { useStore } from "../shell/store";
import type { History } from "../sync/history";
import { BlockTypeMenu } from "./BlockTypeMenu";
import { LinkPopover } from "./LinkPopover";
import { MoreMenu } from "./MoreMenu";
import { TableMenu } from "./TableMenu";
import { Tool } from "./Tool";

const MARKS = [
  ["bold", Bold],
  ["italic", Italic],
  ["underline", Underline],
  ["strike", Strikethrough],
  ["highlight", Highlighter],
  ["code", Code],
] as const;

const LISTS = [
  ["bulletList", List],
  ["orderedList", ListOrdered],
  ["taskList", ListTodo],
] as const;

export function Toolbar(props: { editor: Editor; history: History; documentId: string }) {
  const { editor, history } = props;
  const words = useWords().toolbar;
  const available = useStore(history.available);
  const paused = useEditorState({ editor, selector: () => contentError(editor.state) !== null });

  function travel(direction: "undo" | "redo") {
    history.travel(direction);
    editor.view.focus();
  }

  function chooseImages() {
    pickImages((files) => addImages(editor.view, files));
    editor.view.focus();
  }

  if (paused) return null;
  return (
    <Root className="toolbar" aria-label={words.label}>
      <Tool
        icon={Undo2}
        label={words.undo}
        letter="z"
        disabled={!available.undo}
        onClick={() => travel("undo")}
      />
      <Tool
        icon={Redo2}
        label={words.redo}
        disabled={!available.redo}
        onClick={() => travel("redo")}
      />
      <Separator />
      <BlockTypeMenu editor={editor} />
      <Separator />
      {MARKS.map(([name, icon]) => (
        <Toggle
          key={name}
          editor={editor}
          icon={icon}
          label={words[name]}
          letter={MARK_KEYS[name]}
          command={toggleMark(name)}
          isOn={(state) => hasMark(state, name)}
        />
      ))}
      <Separator />
      {LISTS.map(([name, icon]) => (
        <Toggle
          key={name}
          editor={editor}
          icon={icon}
          label={words[name]}
          command={toggleList(name)}
          isOn={(state) => isA(enclosingList(state.selection)?.list, name)}
        />
      ))}
      <Toggle
        editor={editor}
        icon={Quote}
        label={words.quote}
        command={toggleQuote}
        isOn={isQuoted}
      />
      <Separator />
      <LinkPopover editor={editor} />
      <Tool icon={Image} label={words.image} onClick={chooseImages} />
      <TableMenu editor={editor} />
      <MoreMenu editor={editor} />
    </Root>
  );
}

interface ToggleProps {
  editor: Editor;
  icon: LucideIcon;
  label: string;
  letter?: string;
  command: Command;
  isOn: (state: EditorState) => boolean;
}

function Toggle({ editor, command, isOn, ...look }: ToggleProps) {
  const pressed = useEditorState({ editor, selector: () => isOn(editor.state) });
  return (
    <Tool
      {...look}
      aria-pressed={pressed}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => run(editor, command)}
    />
  );
}
