import type { ComponentProps } from "react";
import { SHARED_ROLES } from "../../api/types";
import { useWords } from "./words";

export function RoleSelect(props: ComponentProps<"select">) {
  const { roles } = useWords();
  return (
    <select {...props}>
      {SHARED_ROLES.map((role) => (
        <option key={role} value={role}>
          {roles[role]}
        </option>
      ))}
    </select>
  );
}
