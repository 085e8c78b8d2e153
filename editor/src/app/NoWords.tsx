/** Stands for the application when its words did not load, and so speaks both languages. */
export function NoWords() {
  return (
    <main className="card" role="alert">
      <p lang="en">This page could not be loaded.</p>
      <p lang="fr">Cette page n’a pas pu se charger.</p>
      <button type="button" className="button primary" onClick={() => location.reload()}>
        <span lang="en">Reload</span> · <span lang="fr">Recharger</span>
      </button>
    </main>
  );
}
