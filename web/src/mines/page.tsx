import { Choice, Heading, Message, OpenFile } from "../common/controls";
import { bytesOf, keepFile, textOf } from "../common/files";
import { useAction } from "../common/jobs";
import { Odds } from "./odds";
import { Play } from "./play";
import { Review } from "./review";
import { editor, fields } from "./state";

const MODES = [
  {
    mode: "odds",
    name: "Odds",
    View: Odds,
    lead: "The exact chance of a mine in every cell, and the reason why a cell is safe.",
  },
  { mode: "review", name: "Review", View: Review, lead: "Step through a replay, and see which guesses were forced." },
  {
    mode: "play",
    name: "Play",
    View: Play,
    lead: "Every board can be cleared by logic alone. Ask for a hint when you are stuck.",
  },
] as const;

function open(file: File): Promise<void> {
  return editor.run(async (calls) => {
    const bytes = await bytesOf(file);
    const isReplay = await calls.isReplay(bytes);
    const board = isReplay ? await calls.textBeforeClick(bytes) : textOf(bytes);
    const replay = isReplay && { mode: "review", file: await keepFile("mines", bytes), click: "1" };
    fields.edit({ mode: "odds", board, format: "", asked: "", ...replay });
  });
}

export function MinesPage() {
  const { mode, View, lead } = MODES.find(({ mode }) => mode === fields.values.mode) ?? MODES[0];
  const [error, act] = useAction();
  return (
    <main>
      <Heading title="Where are the mines?" lead={lead}>
        <div class="row">
          <Choice
            label="Task"
            value={mode}
            options={MODES.map(({ mode, name }) => [mode, name])}
            onChange={(mode) => fields.set({ mode })}
          />
          <OpenFile label="Open a file" onOpen={(file) => act(open(file))} />
          <Message error={error} />
        </div>
      </Heading>
      <View />
    </main>
  );
}
