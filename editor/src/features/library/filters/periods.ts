/** The periods that a list can be narrowed to. Days are those of the reader's time zone. */

export const PERIODS = ["today", "week", "month", "year", "last-year"] as const;

/** Any other period is two days with this between them. Either may be missing. */
export const BETWEEN = "..";

/** Gives the start of a day such as "2027-03-04", or of a later one. */
function startOf(day: string | undefined, daysLater = 0): Date | undefined {
  if (!day || !/^[1-9]\d{3}-\d\d-\d\d$/.test(day)) return undefined;
  const start = new Date(`${day}T00:00`);
  start.setDate(start.getDate() + daysLater);
  return start.getFullYear() < 9999 ? start : undefined;
}

/** Gives a period's first moment and the first moment after it. An open end is undefined. */
export function bounds(period: string, now = new Date()): (Date | undefined)[] {
  const year = now.getFullYear();
  const daysAgo = (days: number) => new Date(year, now.getMonth(), now.getDate() - days);
  switch (period) {
    case "today":
      return [daysAgo(0)];
    case "week":
      return [daysAgo(6)];
    case "month":
      return [daysAgo(29)];
    case "year":
      return [new Date(year, 0)];
    case "last-year":
      return [new Date(year - 1, 0), new Date(year, 0)];
    default: {
      const [first, last] = period.split(BETWEEN);
      return [startOf(first), startOf(last, 1)];
    }
  }
}
