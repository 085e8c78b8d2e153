import { Ellipsis, KeyRound, Pencil, Trash2, Users } from "lucide-react";
import { useState } from "react";
import { type Group, groups } from "../../api/access/groups";
import { useBilingual } from "../../i18n/language";
import { FormDialog, NameDialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";
import { IconButton } from "../../ui/IconButton";
import { LineForm } from "../../ui/LineForm";
import { Menu, MenuItem } from "../../ui/Menu";
import { notifyError } from "../../ui/notices";
import { Roster, RosterRow } from "../../ui/Roster";
import { useLoaded } from "../../ui/useLoaded";
import { MembersDialog } from "./MembersDialog";
import { NotReady } from "./parts";
import { groupWords } from "./strings/groups";

export function GroupsTab() {
  const words = useBilingual(groupWords);
  const [loaded, reload] = useLoaded(["groups"], groups.list);
  const [openId, setOpenId] = useState<string | null>(null);
  if (loaded.state !== "ready") return <NotReady of={loaded} onRetry={reload} />;
  const { groups: listed, follows_provider } = loaded.value;
  const open = listed.find(({ id }) => id === openId);

  async function create(name: string) {
    setOpenId((await groups.create(name)).id);
    reload();
  }

  return (
    <>
      <p className="quiet">{words.intro}</p>
      <LineForm submitLabel={words.create} submit={({ name = "" }) => create(name)}>
        <Field label={words.newName} name="name" maxLength={100} autoComplete="off" />
      </LineForm>
      <Roster label={words.groups}>
        {listed.map((group) => (
          <RosterRow
            key={group.id}
            picture={<Users />}
            name={group.name}
            detail={`${words.size(group.members.length)} · ${words.shares(group.shares)}`}
            tags={[group.claim !== null && words.fromProvider]}
          >
            <button
              type="button"
              className="button small"
              aria-label={words.membersOf(group.name)}
              onClick={() => setOpenId(group.id)}
            >
              {words.members}
            </button>
            <GroupMenu group={group} mayTie={follows_provider} reload={reload} />
          </RosterRow>
        ))}
      </Roster>
      {open && <MembersDialog group={open} reload={reload} onClose={() => setOpenId(null)} />}
    </>
  );
}

interface MenuProps {
  group: Group;
  mayTie: boolean;
  reload: () => void;
}

function GroupMenu({ group: { id, name, claim, shares }, mayTie, reload }: MenuProps) {
  const words = useBilingual(groupWords);
  const [dialog, setDialog] = useState<"name" | "claim" | null>(null);
  const close = () => setDialog(null);

  function remove() {
    const question = words.confirmRemoval(name, shares);
    if (!confirm(claim ? `${question} ${words.comesBack}` : question)) return;
    groups.remove(id).then(reload, (error) => notifyError(words.unchanged, error));
  }

  return (
    <>
      <Menu align="end" trigger={<IconButton icon={Ellipsis} label={words.actions(name)} />}>
        <MenuItem icon={Pencil} label={words.rename} onSelect={() => setDialog("name")} />
        {(mayTie || claim) && (
          <MenuItem icon={KeyRound} label={words.tie} onSelect={() => setDialog("claim")} />
        )}
        <MenuItem icon={Trash2} label={words.remove} onSelect={remove} />
      </Menu>
      {dialog === "name" && (
        <NameDialog
          title={words.rename}
          name={name}
          submit={(name) => groups.change(id, { name }).then(reload)}
          onClose={close}
        />
      )}
      {dialog === "claim" && (
        <FormDialog
          title={words.tie}
          intro={words.tieIntro}
          submit={({ claim }) => groups.change(id, { claim }).then(reload)}
          onClose={close}
        >
          <Field
            label={words.claim}
            hint={words.claimHint}
            name="claim"
            defaultValue={claim ?? ""}
            required={false}
            maxLength={500}
            autoComplete="off"
          />
        </FormDialog>
      )}
    </>
  );
}
