import * as Popover from "@radix-ui/react-popover";
import type { Editor } from "@tiptap/core";
import type { Command } from "@tiptap/pm/state";
import { useEditorState } from "@tiptap/react";
import { Link2 } from "lucide-react";
import { type SubmitEvent, useEffect, useState } from "react";
import { run } from "../editing/createEditor";
import { completeAddress, removeLink, selectedLink, setLink } from "../editing/links";
import { useWords } from "../i18n/language";
import { linkTarget } from "../schema/linkTarget";
import { Field, fieldsOf } from "../ui/Field";
import { instead } from "../ui/Menu";
import { Tool } from "./Tool";

export function LinkPopover({ editor }: { editor: Editor }) {
  const words = useWords().link;
  const [open, setOpen] = useState(false);
  const href = useEditorState({
    editor,
    selector: (): string | undefined => selectedLink(editor.state)?.mark.attrs.href,
  });

  useEffect(() => {
    const page = editor.view.dom;
    function onKey(event: KeyboardEvent) {
      if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      setOpen(true);
    }
    page.addEventListener("keydown", onKey);
    return () => page.removeEventListener("keydown", onKey);
  }, [editor]);

  function finish(command: Command) {
    setOpen(false);
    run(editor, command);
  }

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    finish(setLink(completeAddress(fieldsOf(event.currentTarget).href ?? "")));
  }

  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <Tool icon={Link2} label={words.label} letter="k" data-on={href !== undefined} />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="popup"
          aria-label={words.label}
          sideOffset={6}
          collisionPadding={8}
          onCloseAutoFocus={instead(() => editor.view.focus())}
        >
          <form className="link-form" onSubmit={submit}>
            <Field label={words.address} name="href" inputMode="url" defaultValue={href} />
            <div className="row">
              <button type="submit" className="button primary">
                {words.apply}
              </button>
              {href !== undefined && (
                <>
                  <a className="button" {...linkTarget(href)}>
                    {words.open}
                  </a>
                  <button type="button" className="button" onClick={() => finish(removeLink)}>
                    {words.remove}
                  </button>
                </>
              )}
            </div>
          </form>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
