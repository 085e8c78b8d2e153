/** All the French that is loaded with the page, gathered from the folders that keep it. */

const tables = import.meta.glob<object>("../../**/strings/fr.ts", {
  eager: true,
  import: "default",
});

export default Object.values(tables);
