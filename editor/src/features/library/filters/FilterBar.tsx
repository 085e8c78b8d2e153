import { ChevronDown } from "lucide-react";
import { library } from "../../../api/library";
import { LIBRARY } from "../../../api/libraryChanges";
import { hasAccount } from "../../../core/account/account";
import { useBilingual } from "../../../i18n/language";
import { LoadFailure } from "../../../ui/LoadFailure";
import { setQuery, useQuery } from "../../../ui/router";
import { useLoaded } from "../../../ui/useLoaded";
import { templateName } from "../../template/names";
import { clearFilters, type Filter, useFilters } from "./chosenFilters";
import { filterWords } from "./filterWords";
import { BETWEEN, PERIODS } from "./periods";

type Option = [value: string, label: string];

async function loadChoices(projectId: string | null) {
  const [choices, { tags }] = await Promise.all([
    library.filterChoices(projectId),
    hasAccount() ? library.tags(projectId) : { tags: [] },
  ]);
  return { ...choices, tags };
}

/** Offers the filters, each with the values that it has in this project or in all documents. */
export default function FilterBar({ projectId }: { projectId: string | null }) {
  const words = useBilingual(filterWords);
  const { isFiltered } = useFilters();
  const [loaded, reload] = useLoaded([LIBRARY, "filters", projectId], () => loadChoices(projectId));
  const choices = loaded.state === "ready" ? loaded.value : null;
  const kinds = [...(choices?.kinds ?? []), "file"];
  return (
    <section className="filter-bar" aria-label={words.title}>
      <Chip filter="tag" options={choices?.tags.map(({ name }) => [name, name])} />
      <Chip filter="author" options={choices?.authors.map(({ id, name }) => [id, name])} />
      <PeriodChip filter="changed" />
      <PeriodChip filter="created" />
      <Chip filter="template" options={choices?.templates.map((id) => [id, templateName(id)])} />
      <Chip filter="kind" options={kinds.map((kind) => [kind, words.kinds[kind] ?? kind])} />
      {isFiltered && (
        <button type="button" className="clear-filters" onClick={clearFilters}>
          {words.clear}
        </button>
      )}
      <LoadFailure of={loaded} onRetry={reload} />
    </section>
  );
}

/** Shows one filter. The browser's own list of options opens over it, as suits a phone. */
function Chip(props: { filter: Filter; options?: Option[]; value?: string }) {
  const { filter, options = [] } = props;
  const words = useBilingual(filterWords);
  const inAddress = useQuery(filter) ?? "";
  const value = props.value ?? inAddress;
  const known = options.find(([option]) => option === value);
  // The address may name a tag that nothing carries any more, or an author who has not loaded yet.
  const label = known?.[1] ?? (filter === "author" ? "…" : value);
  const name = words.names[filter];
  return (
    <span className="chip" data-chosen={value || undefined}>
      <span aria-hidden>{value ? words.chosen(name, label) : name}</span>
      <ChevronDown />
      <select
        aria-label={name}
        value={value}
        onChange={({ target }) => setQuery(filter, target.value || null)}
      >
        <option value="">{words.any}</option>
        {value && !known && <option value={value}>{label}</option>}
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </span>
  );
}

function PeriodChip({ filter }: { filter: "changed" | "created" }) {
  const words = useBilingual(filterWords);
  const period = useQuery(filter) ?? "";
  const isBetween = period.includes(BETWEEN);
  const [first = "", last = ""] = period.split(BETWEEN);
  const presets = PERIODS.map((preset): Option => [preset, words.periods[preset]]);
  const name = words.names[filter];
  return (
    <>
      <Chip
        filter={filter}
        options={[...presets, [BETWEEN, words.between]]}
        value={isBetween ? BETWEEN : period}
      />
      {isBetween && (
        <>
          <input
            type="date"
            aria-label={words.first(name)}
            defaultValue={first}
            onChange={({ target }) => setQuery(filter, target.value + BETWEEN + last)}
          />
          <input
            type="date"
            aria-label={words.last(name)}
            defaultValue={last}
            onChange={({ target }) => setQuery(filter, first + BETWEEN + target.value)}
          />
        </>
      )}
    </>
  );
}
