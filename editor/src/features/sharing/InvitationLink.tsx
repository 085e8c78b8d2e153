import type { Invited } from "../../api/access/people";
import { explainFailure } from "../../i18n/explain";
import { useBilingual } from "../../i18n/language";
import { Secret } from "../../ui/Secret";
import { ErrorText } from "../../ui/useAction";
import { invitationWords } from "./strings/invitation";

export function InvitationLink({ email, path, mailed, mail_error, mail_cause }: Invited) {
  const words = useBilingual(invitationWords);
  return (
    <>
      {mail_error && (
        <ErrorText>
          {explainFailure({ code: "mail_failed", detail: mail_error, cause: mail_cause })}
        </ErrorText>
      )}
      <Secret
        label={words.invitationFor(email)}
        hint={mailed ? words.mailed : words.notMailed}
        value={location.origin + path}
      />
    </>
  );
}
