import { FormDialog } from "./Dialog";

interface Props {
  /** The question. */
  title: string;
  /** What will follow from it. */
  intro: string;
  /** The verb on the button that agrees. */
  label: string;
  confirm: () => Promise<unknown>;
  onClose: () => void;
}

/** Asks before an action. It closes once `confirm` has succeeded, and shows why if it has not. */
export function ConfirmDialog({ confirm, label, ...dialog }: Props) {
  return <FormDialog {...dialog} submitLabel={label} submit={confirm} />;
}
