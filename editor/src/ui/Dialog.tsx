import { Close, Content, Description, Overlay, Portal, Root, Title } from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { type ReactNode, type SubmitEvent, useRef, useState } from "react";
import { useWords } from "../i18n/words";
import { DialogButtons } from "./DialogButtons";
import { Field, fieldsOf } from "./Field";
import { IconButton } from "./IconButton";
import { instead } from "./Menu";
import { useAction } from "./useAction";

interface DialogProps {
  title: string;
  intro?: string;
  onClose: () => void;
  /** Places the focus afterwards. By default it goes back to what opened the dialog. */
  onClosed?: () => void;
  /** The focus starts on the title, for a dialog whose first button must not be hit by mistake. */
  focusesTitle?: boolean;
  children?: ReactNode;
}

/** Gives what has the focus, or the button of the menu that has it, since that menu is closing. */
function opener(): HTMLElement | null {
  const menu = document.activeElement?.closest("[role=menu]");
  const trigger = document.getElementById(menu?.getAttribute("aria-labelledby") ?? "");
  return trigger ?? (document.activeElement as HTMLElement | null);
}

/** Shows a dialog, which is open for as long as it is rendered. */
export function Dialog({ title, intro, onClose, onClosed, focusesTitle, children }: DialogProps) {
  const { close } = useWords();
  const [origin] = useState(opener);
  const heading = useRef<HTMLHeadingElement>(null);
  // It comes a moment late, and a shortcut may have placed the focus meanwhile.
  const refocus = () => document.activeElement === document.body && origin?.focus();
  return (
    <Root open onOpenChange={onClose}>
      <Portal>
        <Overlay className="veil" />
        <Content
          className="popup dialog"
          onOpenAutoFocus={focusesTitle ? instead(() => heading.current?.focus()) : undefined}
          onCloseAutoFocus={instead(onClosed ?? refocus)}
          {...(!intro && { "aria-describedby": undefined })}
        >
          <Title ref={heading} tabIndex={focusesTitle ? -1 : undefined}>
            {title}
          </Title>
          {intro && <Description className="quiet">{intro}</Description>}
          {children}
          <Close asChild>
            <IconButton icon={X} label={close} />
          </Close>
        </Content>
      </Portal>
    </Root>
  );
}

type FormProps = DialogProps & {
  submit: (fields: Record<string, string>) => Promise<unknown>;
  /** By default it is "Save". */
  submitLabel?: string;
};

/** Shows a form in a dialog. It closes once `submit` has succeeded, and shows why if it has not. */
export function FormDialog({ submit, submitLabel, children, ...dialog }: FormProps) {
  const words = useWords();
  const { run, busy, failure } = useAction();

  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = fieldsOf(event.currentTarget);
    void run(() => submit(fields).then(dialog.onClose));
  }

  return (
    <Dialog {...dialog}>
      <form className="dialog-form" onSubmit={onSubmit}>
        {children}
        {failure}
        <DialogButtons
          label={submitLabel ?? words.save}
          disabled={busy}
          onCancel={dialog.onClose}
        />
      </form>
    </Dialog>
  );
}

type NameProps = Omit<DialogProps, "children"> & {
  name: string;
  submit: (name: string) => Promise<unknown>;
};

export function NameDialog({ name, submit, ...dialog }: NameProps) {
  const label = useWords().account.name;
  return (
    <FormDialog {...dialog} submit={(fields) => submit(fields.name ?? "")}>
      <Field label={label} name="name" defaultValue={name} maxLength={100} autoComplete="off" />
    </FormDialog>
  );
}
