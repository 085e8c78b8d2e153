import { ChevronDown } from "lucide-react";
import { api } from "../../../api/api";
import { account } from "../../../core/account/account";
import { useStore } from "../../../state/store";
import { Menu, MenuChoices } from "../../../ui/Menu";
import { notifyError } from "../../../ui/notices";
import { useStanding } from "../useStanding";
import { useWords } from "../words";

const MODES = ["apply", "review"] as const;

/**
 * Lets this person choose whether the chat's edits wait for them. The account keeps it, for all
 * documents.
 */
export function ReviewChoice() {
  const words = useWords().chat;
  const current = useStore(account);
  const { onlyProposes } = useStanding();
  if (current.state !== "signed-in") return null;
  if (onlyProposes) return <small className="review-choice">{words.onlyProposes}</small>;
  const mode = current.user.review ? "review" : "apply";

  const choose = (chosen: typeof mode) =>
    api.setReview(chosen === "review").then(
      (user) => account.set({ state: "signed-in", user }),
      (error: unknown) => notifyError(words.modeNotSaved, error),
    );

  const trigger = (
    <button type="button" className="button small review-choice" title={words.mode}>
      {words.modes[mode]}
      <ChevronDown />
    </button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuChoices
        label={words.mode}
        value={mode}
        choices={MODES}
        names={words.modes}
        onChoose={choose}
      />
    </Menu>
  );
}
