import { api } from "../../api/api";
import { signedIn } from "../../core/account/account";
import { useBilingual } from "../../i18n/language";
import { Card, NewAccountForm } from "./AccountForm";
import { authWords } from "./authWords";

export function SetupPage({ token }: { token: string }) {
  const { setup } = useBilingual(authWords);
  if (!token) return <Card title={setup.title} intro={setup.needsLink} />;
  return (
    <Card title={setup.title} intro={setup.intro}>
      <NewAccountForm submit={(fields) => api.setUp({ ...fields, token }).then(signedIn)} />
    </Card>
  );
}
