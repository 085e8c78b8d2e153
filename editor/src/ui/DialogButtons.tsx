import { useWords } from "../i18n/words";

interface Props {
  label: string;
  disabled: boolean;
  isPrimary?: boolean;
  /** Without it, the button submits its form. */
  onConfirm?: () => void;
  onCancel: () => void;
}

/** Shows the row that ends a dialog: Cancel, then the button that acts. */
export function DialogButtons({ label, disabled, isPrimary = true, onConfirm, onCancel }: Props) {
  const { cancel } = useWords();
  return (
    <div className="row">
      <button type="button" className="button" onClick={onCancel}>
        {cancel}
      </button>
      <button
        type={onConfirm ? "button" : "submit"}
        className={isPrimary ? "button primary" : "button"}
        disabled={disabled}
        onClick={onConfirm}
      >
        {label}
      </button>
    </div>
  );
}
