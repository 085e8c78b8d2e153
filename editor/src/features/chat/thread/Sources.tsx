import { createContext, createElement, Fragment, type ReactNode, use } from "react";
import type { Citation, Reading } from "../../../api/types";
import { Link } from "../../../ui/router";
import { openAttachment } from "../Attachments";
import { useWords } from "../words";
import { CITED, citedIn } from "./citations";

/** Those that the server vouches for, in the answer that is being drawn. */
export const Citations = createContext<Citation[]>([]);

interface LinkProps {
  citation: Citation;
  className?: string;
  "aria-label"?: string;
  children: ReactNode;
}

/** A copy of the link holds no word of the source: a paste would keep its address and its title. */
function SourceLink({ citation, ...props }: LinkProps) {
  const { path, document_id, attachment_id, quote, title } = citation;
  const hint = quote ? `${title}\n${quote}` : title;
  return path ? (
    <span className="source-hint" title={hint}>
      <Link href={`/d/${document_id}`} to={path} {...props} />
    </span>
  ) : (
    <button
      type="button"
      title={hint}
      onClick={() => attachment_id && openAttachment(attachment_id, quote)}
      {...props}
    />
  );
}

/** Shows some text of an answer. A number that is no citation stays as it was written. */
export function CitingText({ text }: { text: string }) {
  const citations = use(Citations);
  const { sources, untitled } = useWords();
  function link(citation: Citation | string) {
    if (typeof citation === "string") return `[${citation}]`;
    const { number } = citation;
    return (
      <SourceLink
        citation={citation}
        className="citation"
        aria-label={sources.named(number, citation.title || untitled)}
      >
        {number}
      </SourceLink>
    );
  }
  const parts = text.split(CITED).flatMap((part, at): ReactNode[] => {
    if (at % 2 === 0) return [part];
    const cited = citedIn(part, citations);
    return cited.every((each) => typeof each === "string") ? [`[${part}]`] : cited.map(link);
  });
  return createElement(Fragment, null, ...parts);
}

export function Sources({ citations, read }: { citations: Citation[]; read?: Reading }) {
  const { sources: words, untitled } = useWords();
  if (citations.length === 0 && !read?.passages) return null;
  return (
    <div className="sources">
      {citations.length > 0 && (
        <ul aria-label={words.label}>
          {citations
            .toSorted((one, other) => one.number - other.number)
            .map((each) => (
              <li key={each.number}>
                <SourceLink citation={each}>
                  <span className="citation">{each.number}</span>
                  <span>
                    {each.title || untitled}
                    {each.heading && each.heading !== each.title && (
                      <small> · {each.heading}</small>
                    )}
                  </span>
                </SourceLink>
              </li>
            ))}
        </ul>
      )}
      {read && <p className="quiet">{words.read(read)}</p>}
    </div>
  );
}
