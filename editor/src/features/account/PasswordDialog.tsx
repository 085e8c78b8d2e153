import { credentials } from "../../api/access/people";
import { useWords } from "../../core/words";
import { useBilingual } from "../../i18n/language";
import { FormDialog } from "../../ui/Dialog";
import { CheckField, Field } from "../../ui/Field";
import { notifyDone } from "../../ui/notices";
import { NewPassword } from "../auth/AccountForm";
import { authWords } from "../auth/authWords";
import { credentialWords } from "./strings/credentials";

export default function PasswordDialog({ onClose }: { onClose: () => void }) {
  const words = useBilingual(credentialWords);
  return (
    <FormDialog
      title={useWords().account.changePassword}
      intro={words.passwordIntro}
      submit={(fields) =>
        credentials
          .changePassword(fields, "end_tokens" in fields)
          .then(() => notifyDone(words.passwordChanged))
      }
      onClose={onClose}
    >
      <Field
        label={words.currentPassword}
        name="current"
        type="password"
        autoComplete="current-password"
      />
      <NewPassword label={useBilingual(authWords).newPassword} name="new" />
      <CheckField
        label={words.endTokens}
        hint={words.endTokensHint}
        name="end_tokens"
        defaultChecked
      />
    </FormDialog>
  );
}
