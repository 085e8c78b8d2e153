import { type ComponentType, createElement, Fragment, Suspense } from "react";
import type { SlotProps } from "./editorFeature";
import { editorFeatures } from "./editorRegistry";

/** Shows what the features put in one place. One that is still loading holds up no other. */
export function Slot<Name extends keyof SlotProps>(
  props: { name: Name } & SlotProps[Name] & object,
) {
  const parts = editorFeatures().flatMap(({ slots }) => {
    const Part = slots?.[props.name] as ComponentType<typeof props> | undefined;
    return Part ? (
      <Suspense>
        <Part {...props} />
      </Suspense>
    ) : (
      []
    );
  });
  // The children are spread, so that their order is their identity.
  return createElement(Fragment, null, ...parts);
}
