import { words } from "../../words";
import { element } from "../element";

/**
 * Offers the languages in the browser's own list, which suits every screen and every way of typing.
 */
export function languagePicker(current: string, onPick: (language: string | null) => void) {
  const labels = words().code;
  const picker = element("select", { class: "language", "aria-label": labels.language });

  function offer(languages: { id: string; name: string }[], chosen: string) {
    const options = [
      { id: "", name: labels.plain },
      { id: "mermaid", name: labels.diagram },
      { id: "math", name: labels.formula },
      ...languages,
    ];
    if (!options.some(({ id }) => id === chosen)) options.push({ id: chosen, name: chosen });
    picker.replaceChildren(...options.map(({ id, name }) => new Option(name, id)));
    picker.value = chosen;
  }

  offer([], current);
  import("./languages").then(
    ({ LANGUAGES, languageOf }) => offer(LANGUAGES, languageOf(current)?.id ?? current),
    (error: unknown) => console.warn("The list of languages did not load.", error),
  );
  picker.addEventListener("change", () => onPick(picker.value || null));
  return picker;
}
