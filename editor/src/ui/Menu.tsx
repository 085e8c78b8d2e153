import * as Dropdown from "@radix-ui/react-dropdown-menu";
import { Check, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface MenuProps {
  trigger: ReactNode;
  children: ReactNode;
  align?: "start" | "end";
  /** Moves the focus once the menu has closed; by default it returns to the trigger. */
  refocus?: () => void;
}

export function Menu({ trigger, children, align = "start", refocus }: MenuProps) {
  return (
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger asChild>{trigger}</Dropdown.Trigger>
      <Dropdown.Portal>
        <Dropdown.Content
          className="popup menu"
          align={align}
          sideOffset={6}
          collisionPadding={8}
          onCloseAutoFocus={refocus && instead(refocus)}
        >
          {children}
        </Dropdown.Content>
      </Dropdown.Portal>
    </Dropdown.Root>
  );
}

/** Gives an event handler that replaces the default action. */
export const instead = (action: () => void) => (event: { preventDefault(): void }) => {
  event.preventDefault();
  action();
};

interface ItemProps {
  label: string;
  icon: LucideIcon;
  disabled?: boolean;
  onSelect: () => void;
}

export function MenuItem({ label, icon: Icon, ...props }: ItemProps) {
  return (
    <Dropdown.Item className="menu-item" {...props}>
      <Icon />
      {label}
    </Dropdown.Item>
  );
}

export function MenuToggle({ label, icon: Icon, ...props }: ItemProps & { checked: boolean }) {
  return (
    <Dropdown.CheckboxItem className="menu-item" {...props}>
      <Icon />
      {label}
      <Check className="menu-check trailing" />
    </Dropdown.CheckboxItem>
  );
}

interface ChoicesProps<T extends string> {
  label: string;
  value: T;
  choices: readonly T[];
  names: Record<T, string>;
  onChoose: (choice: T) => void;
}

export function MenuChoices<T extends string>(props: ChoicesProps<T>) {
  return (
    <Dropdown.RadioGroup value={props.value} aria-label={props.label}>
      <MenuLabel>{props.label}</MenuLabel>
      {props.choices.map((choice) => (
        <Dropdown.RadioItem
          key={choice}
          value={choice}
          className="menu-item"
          onSelect={() => props.onChoose(choice)}
        >
          <Check className="menu-check" />
          {props.names[choice]}
        </Dropdown.RadioItem>
      ))}
    </Dropdown.RadioGroup>
  );
}

export const MenuLabel = ({ children }: { children: string }) => (
  <Dropdown.Label className="menu-label">{children}</Dropdown.Label>
);

export const MenuSeparator = () => <Dropdown.Separator className="menu-separator" />;
