import { Choice, Heading, JobStatus, Message, OpenFile } from "../common/controls";
import { useAction, useJob } from "../common/jobs";
import { Analysis } from "./analysis";
import { openGames } from "./collection";
import { Play } from "./play";
import { Setup } from "./setup";
import { fields, rules, shownLine } from "./state";

const MODES = [
  {
    mode: "play",
    name: "Play",
    View: Play,
    lead: "Play any of 17 variants against the engine, as gently or as hard as you like.",
  },
  {
    mode: "analyse",
    name: "Analyse",
    View: Analysis,
    lead: "Step through a game, and see the best lines at every move.",
  },
  {
    mode: "setup",
    name: "Set up",
    View: Setup,
    lead: "Place the pieces, then solve the ending or count its move sequences.",
  },
] as const;

export function DraughtsPage() {
  const { mode, View, lead } = MODES.find(({ mode }) => mode === fields.values.mode) ?? MODES[0];
  const line = shownLine();
  const view = useJob(rules, [line], (calls) => calls.view(line));
  const [error, act] = useAction();
  return (
    <main>
      <Heading title="Draughts, by anyone’s rules" lead={lead}>
        <div class="row">
          <Choice
            label="Task"
            value={mode}
            options={MODES.map(({ mode, name }) => [mode, name])}
            onChange={(mode) => fields.set({ mode })}
          />
          <OpenFile label="Open PDN" onOpen={(file) => act(openGames(file))} />
          <Message error={error} />
        </div>
      </Heading>
      {!view.error && <JobStatus job={view} label="Setting up the board" />}
      <View view={view} />
    </main>
  );
}
