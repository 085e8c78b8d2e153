import { Files, SunMoon } from "lucide-react";
import { bilingual } from "../../../i18n/bilingual";
import { navigate } from "../../../ui/router";
import { theme } from "../../../ui/theme";
import { type Command, DOCUMENT_COMMAND } from "../command";

const FOR_ANYONE = { ...DOCUMENT_COMMAND, forGuests: true, order: 60 };

const themeCommand = (choice: ReturnType<typeof theme.get>, en: string, fr: string): Command => ({
  id: `theme-${choice}`,
  ...FOR_ANYONE,
  label: { en, fr },
  search: "mode",
  icon: SunMoon,
  active: () => theme.get() === choice,
  run: () => theme.set(choice),
});

/** The commands that are about the application more than about the document. */
export const APPLICATION: Command[] = [
  themeCommand("light", "Light theme", "Thème clair"),
  themeCommand("dark", "Dark theme", "Thème sombre"),
  themeCommand("system", "System theme", "Thème du système"),
  {
    id: "documents",
    ...FOR_ANYONE,
    label: bilingual("All documents", "Tous les documents"),
    search: "home accueil",
    icon: Files,
    run: () => navigate("/"),
  },
];
