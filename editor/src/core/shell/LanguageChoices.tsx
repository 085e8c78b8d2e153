import { useEffect } from "react";
import { chooseLanguage, loadWords } from "../../i18n/catalogue";
import { LANGUAGE_NAMES, LANGUAGES, type Language, language } from "../../i18n/language";
import { useStore } from "../../state/store";
import { MenuChoices } from "../../ui/Menu";
import { reportMissingPart } from "../../ui/upgrade";
import { useWords } from "../words";

/** Fetches every language as the menu opens, so that a choice shows at once. */
function fetchAhead(): void {
  for (const tag of LANGUAGES) {
    // The person is told only if they then choose that language.
    loadWords(tag).catch((error: unknown) =>
      console.warn("A language was not fetched ahead.", error),
    );
  }
}

const choose = (tag: Language) => chooseLanguage(tag).catch(reportMissingPart);

export function LanguageChoices() {
  const label = useWords().account.language;
  useEffect(fetchAhead, []);
  return (
    <MenuChoices
      label={label}
      value={useStore(language)}
      choices={LANGUAGES}
      names={LANGUAGE_NAMES}
      onChoose={choose}
    />
  );
}
