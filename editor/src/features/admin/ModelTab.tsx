import { administration, type EmbeddedOffer } from "../../api/administration";
import { api } from "../../api/api";
import { useBilingual } from "../../i18n/language";
import { refresh } from "../../state/queries";
import { useLoaded } from "../../ui/useLoaded";
import { ModelOffer } from "../chat/ModelOffer";
import { UnusedFiles } from "./EmbeddedModels";
import { CHECK_KEY, ModelCheck } from "./ModelCheck";
import { ProviderForm } from "./ProviderForm";
import { Note, NotReady, Part } from "./parts";
import { SemanticSearchForm } from "./SemanticSearchForm";
import { providerWords } from "./strings/model";

const DOWNLOAD_POLL_MS = 5000;

const isAwaitingFile = (offer?: EmbeddedOffer) =>
  offer?.models.some((model) => model.in_use && !model.downloaded);

async function load() {
  const [provider, offer] = await Promise.all([
    administration.provider(),
    administration.embedded(),
  ]);
  // With an unreadable key there is no model, and the form must still open to mend that.
  const isUsable = provider.from_environment || provider.key !== "unreadable";
  return { provider, offer, name: isUsable ? (await api.model()).model : null };
}

export function ModelTab() {
  const words = useBilingual(providerWords);
  const [loaded, reload] = useLoaded(["provider"], load, {
    refetchInterval: ({ state }) => (isAwaitingFile(state.data?.offer) ? DOWNLOAD_POLL_MS : false),
  });
  if (loaded.state !== "ready") return <NotReady of={loaded} onRetry={reload} />;
  const { provider, offer, name } = loaded.value;

  function onSaved() {
    reload();
    void refresh(["model"]);
    void refresh(CHECK_KEY);
  }

  return (
    <>
      <Part title={words.title}>
        {name === null ? (
          <Note state="degraded">{words.unreadable}</Note>
        ) : (
          <Note state="advice">
            <strong>{offer?.models.find((model) => model.in_use)?.name ?? name}</strong>
            <p>{provider.host ? words.sentTo(provider.host) : words.staysHere}</p>
          </Note>
        )}
        {!provider.host && <ModelOffer />}
        <ProviderForm saved={provider} offer={offer} onSaved={onSaved} />
      </Part>
      <ModelCheck host={provider.host} />
      <UnusedFiles offer={offer} onRemoved={reload} />
      <SemanticSearchForm key={provider.url} provider={provider} />
    </>
  );
}
