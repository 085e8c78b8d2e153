import { FileText, Hash } from "lucide-react";
import { useMemo } from "react";
import { documentLinks } from "../../api/documentLinks";
import type { EditorContext } from "../../core/context";
import { namedHeadings } from "../../core/headings/slugs";
import type { Choice } from "../../ui/Choices";
import { search } from "../../ui/searching";
import { useLoaded } from "../../ui/useLoaded";
import { useTitleMatches } from "../library/useTitleMatches";
import { shortened } from "./addresses";
import { useWords } from "./words";

type Place = [href: string, label: string];

const MOST_OF_A_KIND = 8;

/**
 * Gives the headings of this document and the other documents that a query finds. Once what is
 * typed names another document, by its address or by words before a `#`, it gives its headings.
 */
export function usePlaces(
  { editor, info }: EditorContext,
  query: string,
  choose: (href: string, name: string) => void,
  typed = query,
): Choice[] {
  const words = useWords();
  const headings = useMemo(
    () => namedHeadings(editor.state.doc).filter(({ slug }) => slug),
    [editor],
  );
  const [name = "", part] = shortened(typed.trim()).split("#", 2);
  const titleSought = part === undefined ? query : name;
  const documents = useTitleMatches(titleSought).filter(({ id }) => id !== info.id);
  const [byName] =
    name && part !== undefined ? search(documents, name, ({ title }) => [title]) : [];
  const other = documents.find(({ id }) => name === `/d/${id}`) ?? byName;
  const [inOther] = useLoaded(["headings to link to", other?.id], async () => ({
    id: other?.id,
    headings: other ? (await documentLinks.headings(other.id)).headings : [],
  }));

  const found = (section: string, icon: Choice["icon"], wanted: string, places: Place[]) =>
    search(places, wanted, ([, label]) => [label])
      .slice(0, MOST_OF_A_KIND)
      .map(([href, label]) => ({
        key: href,
        section,
        icon,
        label,
        choose: () => choose(href, label),
      }));
  const isLoaded = inOther.state === "ready" && inOther.value.id === other?.id;
  const otherHeadings = other
    ? found(
        other.title || words.untitled,
        Hash,
        query && (part ?? ""),
        (isLoaded ? inOther.value.headings : []).map(({ slug, text }) => [
          `/d/${other.id}#${slug}`,
          text,
        ]),
      )
    : [];
  return [
    ...otherHeadings,
    ...found(
      words.commands.headings,
      Hash,
      query,
      headings.map(({ slug, text }) => [`#${slug}`, text]),
    ),
    ...found(
      words.commands.documents,
      FileText,
      query,
      documents.map(({ id, title }) => [`/d/${id}`, title || words.untitled]),
    ),
  ];
}
