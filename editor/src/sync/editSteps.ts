/** A step is what one update applied of an edit: all of it, `ID`, or some changes, `ID:0,2`. */

import type { Edit, EditStatus } from "../api/types";

export const stepEdit = (step: string) => step.split(":")[0] as string;

const stepNumbers = (step: string) => step.split(":")[1]?.split(",").map(Number);

export const stepCovers = (step: string, number: number) =>
  stepNumbers(step)?.includes(number) ?? true;

export const stepsOverlap = (one: string, other: string) =>
  stepEdit(one) === stepEdit(other) &&
  (stepNumbers(one)?.some((number) => stepCovers(other, number)) ?? true);

export const numbersWith = (edit: Edit | undefined, status: EditStatus): number[] =>
  edit?.changes.flatMap((change, number) => (change.status === status ? [number] : [])) ?? [];
