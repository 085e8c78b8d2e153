import type { ComponentProps } from "react";
import type { Place } from "../../api/types";
import { Link } from "../../ui/router";
import { useDropTarget } from "./filing/dragging";
import { placePath } from "./places";

/** Shows a link to a project or a folder, on which documents can be dropped. */
export function PlaceLink({ place, ...link }: ComponentProps<"a"> & { place: Place }) {
  return <Link {...link} {...useDropTarget(place)} href={placePath(place)} />;
}
