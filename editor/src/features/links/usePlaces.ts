import { FileText, Hash } from "lucide-react";
import { useMemo } from "react";
import type { EditorContext } from "../../core/context";
import { namedHeadings } from "../../core/headings/slugs";
import type { Choice } from "../../ui/Choices";
import { search } from "../../ui/searching";
import { useTitleMatches } from "../library/useTitleMatches";
import { useWords } from "./words";

const MOST_OF_A_KIND = 8;

/** Gives the headings of this document and the other documents that a query finds. */
export function usePlaces(
  { editor, info }: EditorContext,
  query: string,
  choose: (href: string, name: string) => void,
): Choice[] {
  const words = useWords();
  const headings = useMemo(
    () => namedHeadings(editor.state.doc).filter(({ slug }) => slug),
    [editor],
  );
  const documents = useTitleMatches(query).filter(({ id }) => id !== info.id);
  const found = (section: string, icon: Choice["icon"], places: [href: string, name: string][]) =>
    search(places, query, ([, name]) => [name])
      .slice(0, MOST_OF_A_KIND)
      .map(([href, label]) => ({
        key: href,
        section,
        icon,
        label,
        choose: () => choose(href, label),
      }));
  return [
    ...found(
      words.commands.headings,
      Hash,
      headings.map(({ slug, text }) => [`#${slug}`, text]),
    ),
    ...found(
      words.commands.documents,
      FileText,
      documents.map(({ id, title }) => [`/d/${id}`, title || words.untitled]),
    ),
  ];
}
