export default function OwnDataDialog(_: { onClose: () => void }) {
  return null;
}
