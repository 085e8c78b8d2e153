import { ChevronDown } from "lucide-react";
import { mayComment, mayWrite } from "../../api/types";
import { CommandItems, ToolMenu } from "../../core/commands/CommandControls";
import { named } from "../../core/commands/catalogue";
import { type Command, labelOf } from "../../core/commands/command";
import type { EditorContext } from "../../core/context";
import { explain } from "../../i18n/explain";
import { useStore } from "../../state/store";
import { Banner } from "../../ui/Banner";
import { modeOf } from "./mode";
import { useWords } from "./words";

export function ModeMenu({ context, hasRoom }: { context: EditorContext; hasRoom: boolean }) {
  const words = useWords().suggesting;
  const { suggesting, role } = useStore(context.provider.standing);
  const isChosen = useStore(modeOf(context).isChosen);
  const modes = named("editing", "suggesting");
  const current = modes[suggesting || isChosen || !mayWrite(role) ? 1 : 0] as Command;
  const face = hasRoom && (
    <>
      <current.icon />
      {labelOf(current)}
      <ChevronDown />
    </>
  );
  if (!mayComment(role)) return null;
  return (
    <span className="mode" data-suggesting={suggesting || undefined}>
      <ToolMenu
        context={context}
        icon={current.icon}
        label={hasRoom ? words.mode : labelOf(current)}
        face={face}
      >
        <CommandItems context={context} sections={[modes]} />
      </ToolMenu>
    </span>
  );
}

export function DraftBanner({ context }: { context: EditorContext }) {
  const mode = modeOf(context);
  const { suggesting: words, retry } = useWords();
  const error = useStore(mode.error);
  return (
    error !== null && (
      <Banner text={`${mode.draft?.isKept ? words.kept : words.notSaved} ${explain(error)}`}>
        <button type="button" className="button" onClick={() => mode.draft?.flush()}>
          {retry}
        </button>
        <button
          type="button"
          className="button"
          onClick={() => confirm(words.confirmDiscard) && mode.discard()}
        >
          {words.discard}
        </button>
      </Banner>
    )
  );
}
