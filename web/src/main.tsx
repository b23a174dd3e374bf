import { signal } from "@preact/signals";
import { render } from "preact";
import { useState } from "preact/hooks";
import { isTyping } from "./common/controls";
import { DraughtsPage } from "./draughts/page";
import { GoPage } from "./go/page";
import icon from "./icon.svg";
import { MinesPage } from "./mines/page";
import { canUndo, currentGame, linkTo, remember, remembered, undo } from "./common/fields";
import "./common/theme.css";
import "./common/layout.css";

const GAMES = {
  mines: { name: "Minesweeper", Page: MinesPage },
  draughts: { name: "Draughts", Page: DraughtsPage },
  go: { name: "Go", Page: GoPage },
};

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const theme = signal(remembered("theme"));
theme.subscribe((chosen) => (document.documentElement.style.colorScheme = chosen));

function switchTheme(): void {
  const isDark = theme.value ? theme.value === "dark" : prefersDark.matches;
  theme.value = isDark ? "light" : "dark";
  remember("theme", theme.value);
}

addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, shiftKey } = event;
  if (key === "z" && (ctrlKey || metaKey) && !shiftKey && !isTyping(event)) undo();
});

function CopyLink() {
  const [outcome, setOutcome] = useState("");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(location.href);
      setOutcome("Copied");
    } catch {
      // Only pages with HTTPS may use the clipboard.
      setOutcome("Copy the address");
    }
    setTimeout(() => setOutcome(""), 2500);
  };
  return (
    <button class="quiet" aria-live="polite" onClick={() => void copy()}>
      {outcome || "Copy link"}
    </button>
  );
}

function App() {
  const { Page, name } = GAMES[currentGame.value];
  document.title = `${name} · boardcount`;
  return (
    <>
      <header>
        <span class="brand">
          <img src={icon} alt="" /> boardcount
        </span>
        <nav aria-label="Games">
          {Object.entries(GAMES).map(([game, { name }]) => (
            <a href={linkTo(game)} aria-current={game === currentGame.value ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
        <span class="row">
          <button class="quiet" disabled={!canUndo()} onClick={undo}>
            Undo
          </button>
          <CopyLink />
          <button class="quiet" aria-label="Switch between light and dark" onClick={switchTheme}>
            ◐
          </button>
        </span>
      </header>
      <Page />
      <footer>Everything is computed on this device, and nothing is sent anywhere.</footer>
    </>
  );
}

render(<App />, document.body);
