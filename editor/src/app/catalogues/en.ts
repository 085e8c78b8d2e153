/** All the English that is loaded with the page, gathered from the folders that keep it. */

const tables = import.meta.glob<object>("../../**/strings/en.ts", {
  eager: true,
  import: "default",
});

export default Object.values(tables);
