import type { ComponentProps } from "react";
import { type Role, SHARED_ROLES } from "../../api/types";
import { useWords } from "./words";

type Props = ComponentProps<"select"> & { withOwner?: boolean };

export function RoleSelect({ withOwner, ...select }: Props) {
  const { roles } = useWords();
  const offered: Role[] = withOwner ? ["owner", ...SHARED_ROLES] : SHARED_ROLES;
  return (
    <select {...select}>
      {offered.map((role) => (
        <option key={role} value={role}>
          {roles[role]}
        </option>
      ))}
    </select>
  );
}
