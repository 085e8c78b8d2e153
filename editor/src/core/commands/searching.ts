import { search } from "../../ui/searching";
import { type Command, labelOf } from "./command";

export const searchCommands = (commands: Command[], query: string): Command[] =>
  search(commands, query, (each) => [
    labelOf(each),
    each.label.en,
    each.label.fr,
    each.search ?? "",
  ]);
