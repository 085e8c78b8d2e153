import { Link, usePageTitle } from "../../ui/router";
import { useWords } from "../words";
import { PlainPage } from "./PlainPage";

/** Stands in for a page that does not exist, or that is not for this person. */
export function NoPage({ title, text }: { title: string; text: string }) {
  const { documents } = useWords();
  usePageTitle(title);
  return (
    <PlainPage>
      <main className="card">
        <h1>{title}</h1>
        <p className="quiet">{text}</p>
        <div className="row">
          <Link href="/" className="button primary">
            {documents.all}
          </Link>
        </div>
      </main>
    </PlainPage>
  );
}
