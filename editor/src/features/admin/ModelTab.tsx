import { administration } from "../../api/administration";
import { api } from "../../api/api";
import { useBilingual } from "../../i18n/language";
import { useLoaded } from "../../ui/useLoaded";
import { ModelOffer } from "../chat/ModelOffer";
import { ProviderForm } from "./ProviderForm";
import { Note, NotReady, Part } from "./parts";
import { SemanticSearchForm } from "./SemanticSearchForm";
import { providerWords } from "./strings/model";

async function load() {
  const provider = await administration.provider();
  // With an unreadable key there is no model, and the form must still open to mend that.
  const isUsable = provider.from_environment || provider.key !== "unreadable";
  return { provider, name: isUsable ? (await api.model()).model : null };
}

export function ModelTab() {
  const words = useBilingual(providerWords);
  const [loaded, reload] = useLoaded(["provider"], load);
  if (loaded.state !== "ready") return <NotReady of={loaded} onRetry={reload} />;
  const { provider, name } = loaded.value;

  return (
    <>
      <Part title={words.title}>
        {name === null ? (
          <Note state="degraded">{words.unreadable}</Note>
        ) : (
          <Note state="advice">
            <strong>{name}</strong>
            <p>{provider.host ? words.sentTo(provider.host) : words.staysHere}</p>
          </Note>
        )}
        {!provider.host && <ModelOffer />}
        <ProviderForm saved={provider} onSaved={reload} />
      </Part>
      <SemanticSearchForm key={provider.url} provider={provider} />
    </>
  );
}
