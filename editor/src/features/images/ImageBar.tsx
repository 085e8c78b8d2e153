import { Anchor, Content, Portal, Root } from "@radix-ui/react-popover";
import { Button, Root as Toolbar } from "@radix-ui/react-toolbar";
import type { Editor } from "@tiptap/core";
import { deleteSelection } from "@tiptap/pm/commands";
import type { Command } from "@tiptap/pm/state";
import { Images, ImageUp, type LucideIcon, Maximize, Trash2, ZoomIn, ZoomOut } from "lucide-react";
import { type KeyboardEvent, useEffect, useMemo, useRef, useState } from "react";
import { isFigure } from "../../core/editing/figures";
import { useEditorState } from "../../core/editing/useEditorState";
import { IconButton } from "../../ui/IconButton";
import { instead } from "../../ui/Menu";
import { useShownText } from "../../ui/text/showText";
import {
  library,
  replaceWithFile,
  replacing,
  resizeImage,
  selectedImage,
  setImage,
} from "./imageEditing";
import { imagesOf } from "./images";
import { useWords } from "./words";

/** Shows the fields and tools of the selected image. Enter goes in; Enter or Escape comes back. */
export function ImageBar({ editor }: { editor: Editor }) {
  const labels = useWords().images;
  const { view } = editor;
  const bar = useRef<HTMLDivElement>(null);
  const isInUse = useFocusIn(view.dom, bar);
  const image = useEditorState(editor, () => {
    const selected = selectedImage(editor.state);
    if (!selected) return null;
    const { alt, title, width } = selected.node.attrs;
    return { alt, title, width, pos: selected.from, isFigure: isFigure(selected.$from.parent) };
  });
  const anchor = useMemo(() => {
    const frame = () => (image && (view.nodeDOM(image.pos) as Element | null)) ?? view.dom;
    const getBoundingClientRect = () => frame().getBoundingClientRect();
    return { current: { getBoundingClientRect, contextElement: frame() } };
  }, [view, image]);

  useEffect(() => {
    function enter(event: globalThis.KeyboardEvent) {
      if (event.key !== "Enter" || event.target !== view.dom) return;
      event.preventDefault();
      bar.current?.querySelector("input")?.focus();
    }
    view.dom.addEventListener("keydown", enter, true);
    return () => view.dom.removeEventListener("keydown", enter, true);
  }, [view]);

  const change = (command: Command) => command(view.state, view.dispatch, view);
  const step = (command: Command) => () =>
    imagesOf(view.state).provider.history.asOneStep(() => change(command));

  function remove() {
    step(deleteSelection)();
    view.focus();
  }

  const field = (name: "title" | "alt", label: string, hint: string) => (
    <ImageField
      label={label}
      hint={hint}
      text={image?.[name] ?? ""}
      onType={(text) => change(setImage(name, name === "title" ? text || null : text))}
      onDone={() => view.focus()}
    />
  );
  const tool = (icon: LucideIcon, label: string, onClick: () => void, disabled = false) => (
    <Button asChild disabled={disabled}>
      <IconButton icon={icon} label={label} onClick={onClick} />
    </Button>
  );

  return (
    <Root open={image !== null && isInUse}>
      <Anchor virtualRef={anchor} />
      <Portal>
        <Content
          ref={bar}
          className="popup image-bar"
          role="group"
          aria-label={labels.image}
          sideOffset={8}
          collisionPadding={8}
          sticky="always"
          hideWhenDetached
          onOpenAutoFocus={instead(() => {})}
          onCloseAutoFocus={instead(() => {})}
          onEscapeKeyDown={() => view.focus()}
        >
          {image?.isFigure && field("title", labels.caption, labels.captionHint)}
          {field("alt", labels.alt, labels.altHint)}
          <Toolbar aria-label={labels.image}>
            {tool(ZoomOut, labels.smaller, step(resizeImage(-1)))}
            {tool(ZoomIn, labels.larger, step(resizeImage(1)))}
            {tool(Maximize, labels.naturalSize, step(setImage("width", null)), !image?.width)}
            {tool(ImageUp, labels.replace, () => replaceWithFile(view.state))}
            {tool(Images, labels.replaceFromLibrary, () => library.set(replacing(view.state)))}
            {tool(Trash2, labels.remove, remove)}
          </Toolbar>
        </Content>
      </Portal>
    </Root>
  );
}

interface FieldProps {
  label: string;
  hint: string;
  text: string;
  onType: (text: string) => void;
  onDone: () => void;
}

function ImageField({ label, hint, text, onType, onDone }: FieldProps) {
  const box = useShownText<HTMLInputElement>(text);
  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
    event.preventDefault();
    onDone();
  }
  return (
    <label>
      <span>{label}</span>
      <input
        ref={box}
        enterKeyHint="done"
        placeholder={hint}
        onChange={({ target }) => onType(target.value)}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}

/** The bar gives way while the chat or a menu has the focus. */
function useFocusIn(page: Element, bar: { current: Element | null }): boolean {
  const [isIn, setIn] = useState(() => page.contains(document.activeElement));
  useEffect(() => {
    const follow = ({ target }: FocusEvent) =>
      setIn([page, bar.current].some((part) => part?.contains(target as Node)));
    addEventListener("focusin", follow);
    return () => removeEventListener("focusin", follow);
  }, [page, bar]);
  return isIn;
}
