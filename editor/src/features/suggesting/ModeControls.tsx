import { ChevronDown } from "lucide-react";
import { mayWrite } from "../../api/types";
import { CommandItems, ToolMenu } from "../../core/commands/CommandControls";
import { named } from "../../core/commands/catalogue";
import { type Command, type Desk, labelOf } from "../../core/commands/command";
import { explain } from "../../i18n/explain";
import { useWords } from "../../i18n/language";
import { useStore } from "../../state/store";
import { Banner } from "../../ui/Banner";

export function ModeMenu({ desk, isNamed }: { desk: Desk; isNamed: boolean }) {
  const words = useWords().suggesting;
  const { suggesting, role } = useStore(desk.provider.standing);
  const isChosen = useStore(desk.mode.isChosen);
  const modes = named("editing", "suggesting");
  const current = modes[suggesting || isChosen || !mayWrite(role) ? 1 : 0] as Command;
  const face = isNamed && (
    <>
      <current.icon />
      {labelOf(current)}
      <ChevronDown />
    </>
  );
  return (
    <span className="mode" data-suggesting={suggesting || undefined}>
      <ToolMenu
        desk={desk}
        icon={current.icon}
        label={isNamed ? words.mode : labelOf(current)}
        face={face}
      >
        <CommandItems desk={desk} sections={[modes]} />
      </ToolMenu>
    </span>
  );
}

export function DraftBanner({ desk: { mode } }: { desk: Desk }) {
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
