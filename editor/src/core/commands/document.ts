import {
  Command as CommandKey,
  Download,
  FileCode,
  Files,
  Keyboard,
  LayoutTemplate,
  PanelLeft,
  Quote,
  Replace,
  Search,
  Sparkles,
  SunMoon,
  TextSearch,
  UserPlus,
} from "lucide-react";
import { EXPORT_FORMATS, type ExportFormat } from "../../api/types";
import { exportAs, hasImageFiles } from "../../features/export/ExportMenu";
import { isSourceShown, showSource } from "../../features/source/sourceAddress";
import { typography } from "../../features/typography/typing";
import { exporting } from "../../i18n/areas/exporting";
import { bilingual } from "../../i18n/bilingual";
import { isApple } from "../../i18n/formats";
import { navigate, openView } from "../../ui/router";
import { theme } from "../../ui/theme";
import type { Command } from "./command";

const VIEW = { group: "view", forReaders: true, forGuests: true } as const;
export const WITH_ACCOUNT = { group: "document", forReaders: true } as const;
const WHOLE = { ...WITH_ACCOUNT, forGuests: true };

const exportCommand = (format: ExportFormat): Command => ({
  id: `export-${format}`,
  ...WHOLE,
  label: bilingual(
    `Export: ${exporting.en.formats[format]}`,
    `Exporter\u00a0: ${exporting.fr.formats[format]}`,
  ),
  search: "download télécharger print imprimer",
  icon: Download,
  enabled: ({ editor }) => format !== "zip" || hasImageFiles(editor),
  run: ({ info, provider }) => exportAs(info.id, provider, format),
});

const themeCommand = (choice: ReturnType<typeof theme.get>, en: string, fr: string): Command => ({
  id: `theme-${choice}`,
  ...WHOLE,
  label: { en, fr },
  search: "mode",
  icon: SunMoon,
  active: () => theme.get() === choice,
  run: () => theme.set(choice),
});

export const DOCUMENT: Command[] = [
  {
    id: "find",
    ...VIEW,
    label: bilingual("Find", "Rechercher"),
    search: "search chercher",
    icon: Search,
    keys: "Mod-f",
    run: ({ finding }) => finding.set({ replacing: false }),
  },
  {
    id: "replace",
    group: "view",
    label: bilingual("Find and replace", "Rechercher et remplacer"),
    icon: Replace,
    keys: isApple ? "Mod-Shift-f" : "Mod-h",
    run: ({ finding }) => finding.set({ replacing: true }),
  },
  {
    id: "outline",
    ...VIEW,
    label: bilingual("Outline", "Plan"),
    search: "headings titres word count statistics mots caractères statistiques",
    icon: PanelLeft,
    active: ({ outlineOpen }) => outlineOpen.get(),
    run: ({ outlineOpen }) => outlineOpen.set(!outlineOpen.get()),
  },
  {
    id: "typography",
    group: "view",
    label: bilingual("Automatic typography", "Typographie automatique"),
    search: "smart quotes guillemets espaces insécables",
    icon: Quote,
    active: () => typography.get() === "on",
    run: () => typography.set(typography.get() === "on" ? "off" : "on"),
  },
  {
    id: "source",
    ...WITH_ACCOUNT,
    label: bilingual("Markdown source", "Source Markdown"),
    icon: FileCode,
    enabled: () => !isSourceShown(),
    run: () => showSource(true),
  },
  ...[...EXPORT_FORMATS, "zip" as const].map(exportCommand),
  {
    id: "template",
    ...WITH_ACCOUNT,
    label: bilingual("Template", "Modèle"),
    search: "look layout preview mise en page aperçu",
    icon: LayoutTemplate,
    run: () => openView("panel", "template"),
  },
  {
    id: "share",
    ...WITH_ACCOUNT,
    label: bilingual("Share", "Partager"),
    search: "invite inviter",
    icon: UserPlus,
    enabled: ({ info }) => info.role === "owner",
    run: () => openView("dialog", "share"),
  },
  {
    id: "chat",
    ...WITH_ACCOUNT,
    label: bilingual("Write to the chat", "Écrire au chat"),
    icon: Sparkles,
    run({ showChat }) {
      showChat();
      requestAnimationFrame(() =>
        document.querySelector<HTMLElement>(".composer textarea")?.focus(),
      );
    },
  },
  themeCommand("light", "Light theme", "Thème clair"),
  themeCommand("dark", "Dark theme", "Thème sombre"),
  themeCommand("system", "System theme", "Thème du système"),
  {
    id: "documents",
    ...WHOLE,
    label: bilingual("All documents", "Tous les documents"),
    search: "home accueil",
    icon: Files,
    run: () => navigate("/"),
  },
  {
    id: "search",
    ...WITH_ACCOUNT,
    label: bilingual("Search all documents", "Chercher dans tous les documents"),
    icon: TextSearch,
    run: () => navigate("/?q="),
  },
  {
    id: "palette",
    ...WHOLE,
    label: bilingual("All commands", "Toutes les commandes"),
    icon: CommandKey,
    keys: "Mod-k",
    run: ({ overlay }) => overlay.set("palette"),
  },
  {
    id: "shortcuts",
    ...WHOLE,
    label: bilingual("Shortcuts", "Raccourcis"),
    search: "keyboard help clavier aide",
    icon: Keyboard,
    keys: "Mod-/",
    run: ({ overlay }) => overlay.set("shortcuts"),
  },
];
