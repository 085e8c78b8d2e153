import { useWords } from "../i18n/language";
import { PlainPage } from "../shell/PlainPage";
import { Link, usePageTitle } from "../shell/router";

export function NotFoundPage() {
  const { notFound, documents } = useWords();
  usePageTitle(notFound.title);
  return (
    <PlainPage>
      <main className="card">
        <h1>{notFound.title}</h1>
        <p className="quiet">{notFound.text}</p>
        <div className="row">
          <Link href="/" className="button primary">
            {documents.all}
          </Link>
        </div>
      </main>
    </PlainPage>
  );
}
