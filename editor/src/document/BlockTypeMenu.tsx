import { Button } from "@radix-ui/react-toolbar";
import type { Editor } from "@tiptap/core";
import type { Command, EditorState } from "@tiptap/pm/state";
import { useEditorState } from "@tiptap/react";
import { ChevronDown } from "lucide-react";
import { setTextblock } from "../editing/blocks";
import { run } from "../editing/createEditor";
import { type Catalogue, useWords } from "../i18n/language";
import { isA } from "../schema/types";
import { Menu, MenuChoices } from "../ui/Menu";

type BlockType = keyof Catalogue["toolbar"]["blocks"];

const COMMANDS = {
  paragraph: setTextblock("paragraph"),
  heading1: setTextblock("heading", { level: 1 }),
  heading2: setTextblock("heading", { level: 2 }),
  heading3: setTextblock("heading", { level: 3 }),
  heading4: setTextblock("heading", { level: 4 }),
  heading5: setTextblock("heading", { level: 5 }),
  heading6: setTextblock("heading", { level: 6 }),
  codeBlock: setTextblock("codeBlock"),
} satisfies Record<BlockType, Command>;

function blockType({ selection }: EditorState): BlockType {
  const block = selection.$from.parent;
  if (isA(block, "heading")) return `heading${block.attrs.level}` as BlockType;
  return block.type.spec.code ? "codeBlock" : "paragraph";
}

export function BlockTypeMenu({ editor }: { editor: Editor }) {
  const words = useWords().toolbar;
  const current = useEditorState({ editor, selector: () => blockType(editor.state) });
  const trigger = (
    <Button className="block-type" title={words.blockType}>
      {words.blocks[current]}
      <ChevronDown />
    </Button>
  );
  return (
    <Menu trigger={trigger} refocus={() => editor.view.focus()}>
      <MenuChoices
        label={words.blockType}
        value={current}
        choices={Object.keys(COMMANDS) as BlockType[]}
        names={words.blocks}
        onChoose={(choice) => run(editor, COMMANDS[choice])}
      />
    </Menu>
  );
}
