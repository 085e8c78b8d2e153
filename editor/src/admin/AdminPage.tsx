export { default } from "../people/PeoplePage";
