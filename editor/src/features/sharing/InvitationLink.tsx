import type { Invited } from "../../api/people";
import { peopleWords } from "../../i18n/areas/people";
import { explainFailure } from "../../i18n/explain";
import { useBilingual } from "../../i18n/language";
import { Secret } from "../../ui/Secret";
import { ErrorText } from "../../ui/useAction";

export function InvitationLink({ email, path, mailed, mail_error }: Invited) {
  const words = useBilingual(peopleWords);
  return (
    <>
      {mail_error && (
        <ErrorText>{explainFailure({ code: "mail_failed", detail: mail_error })}</ErrorText>
      )}
      <Secret
        label={words.invitationFor(email)}
        hint={mailed ? words.mailed : words.notMailed}
        value={location.origin + path}
      />
    </>
  );
}
