export function Avatar({ name, color }: { name: string; color?: string }) {
  const initials = name
    .split(/\s+/, 2)
    .map((word) => [...word][0] ?? "")
    .join("");
  return (
    <span className="avatar" style={color ? { background: color } : undefined} aria-hidden>
      {initials}
    </span>
  );
}
