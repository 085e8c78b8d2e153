import "./styles/rosters.css";
import type { ReactNode } from "react";

export function Roster({ label, children }: { label: string; children: ReactNode }) {
  return (
    <ul className="roster" aria-label={label}>
      {children}
    </ul>
  );
}

interface RowProps {
  picture: ReactNode;
  name: string;
  detail: string;
  /** More lines under the detail. */
  notes?: string[];
  tags?: (string | false)[];
  /** What can be done about it. */
  children?: ReactNode;
}

export function RosterRow({ picture, name, detail, notes = [], tags = [], children }: RowProps) {
  return (
    <li>
      {picture}
      <span className="two-lines">
        <strong>{name}</strong>
        <small>{detail}</small>
        {notes.map((note) => (
          <small key={note}>{note}</small>
        ))}
      </span>
      {tags.map(
        (tag) =>
          tag && (
            <small key={tag} className="tag">
              {tag}
            </small>
          ),
      )}
      {children}
    </li>
  );
}
