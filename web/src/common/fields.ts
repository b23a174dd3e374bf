// The state of each game is a few texts. The address holds those of the game in view, and local storage those of all.
// An address may come from anyone, so only the library interprets them.

import { signal } from "@preact/signals";

const GAMES = ["mines", "draughts", "go"] as const;
export type Game = (typeof GAMES)[number];

export function remembered(key: string): string {
  try {
    return localStorage.getItem(`boardcount.${key}`) ?? "";
  } catch {
    return "";
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(`boardcount.${key}`, value);
  } catch {
    // A browser may forbid storage. The address still holds the game in view.
  }
}

export const currentGame = signal<Game>("mines");
const queries = signal<Record<string, string>>(Object.fromEntries(GAMES.map((game) => [game, remembered(game)])));

export function linkTo(game: string): string {
  const query = queries.value[game];
  return query ? `#${game}?${query}` : `#${game}`;
}

let addressTimer: number | undefined;

function store(game: Game, query: string): void {
  queries.value = { ...queries.value, [game]: query };
  remember(game, query);
  remember("game", currentGame.value);
  // Browsers refuse a page that changes its address many times a second, so a run of changes waits for its end.
  const showInAddress = () => history.replaceState(null, "", linkTo(currentGame.value));
  if (addressTimer === undefined) showInAddress();
  else clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => {
    addressTimer = undefined;
    showInAddress();
  }, 150);
}

function followAddress(isReload: boolean): void {
  const [, name, query = ""] = /^#(\w*)\??(.*)/.exec(location.hash) ?? [];
  currentGame.value = GAMES.find((game) => game === (name ?? remembered("game"))) ?? "mines";
  // The address may have lagged behind the last change before a reload.
  const isCurrent = name !== undefined && !isReload;
  const stored = (isReload ? sessionQuery : undefined) ?? remembered(currentGame.value);
  store(currentGame.value, isCurrent ? query : stored);
}

// Each tab has its own session storage, so a reload never takes another tab's position.
const sessionQuery = (() => {
  try {
    addEventListener("pagehide", () => sessionStorage.setItem("boardcount", queries.value[currentGame.value] ?? ""));
    return sessionStorage.getItem("boardcount") ?? undefined;
  } catch {
    return undefined;
  }
})();
const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
followAddress(navigation?.type === "reload" && sessionQuery !== undefined);
addEventListener("hashchange", () => followAddress(false));

export function freshSeed(): string {
  return `${Math.floor(Math.random() * 1e9)}`;
}

const MOST_UNDOS = 200;
/** By game, its texts before each edit, the latest last. */
const earlier = signal<Partial<Record<Game, string[]>>>({});

export function canUndo(): boolean {
  return Boolean(earlier.value[currentGame.value]?.length);
}

export function undo(): void {
  const game = currentGame.value;
  const [query, rest] = [earlier.value[game]?.at(-1), earlier.value[game]?.slice(0, -1)];
  if (query === undefined) return;
  earlier.value = { ...earlier.value, [game]: rest };
  store(game, query);
}

/** The texts of one game. Reading them in a component makes it follow their changes. */
export class Fields<Values extends Record<string, string>> {
  constructor(
    private readonly game: Game,
    private readonly defaults: Values,
  ) {}

  get values(): Values {
    return { ...this.defaults, ...Object.fromEntries(new URLSearchParams(queries.value[this.game])) };
  }

  set(changes: Partial<Values>): void {
    const entries = Object.entries({ ...this.values, ...changes }) as [string, string][];
    store(this.game, new URLSearchParams(entries.filter(([name, value]) => value !== this.defaults[name])).toString());
  }

  /** As `set`, for a change that replaces a position or a game, and so can be undone. */
  edit(changes: Partial<Values>): void {
    const before = queries.value[this.game] ?? "";
    this.set(changes);
    if (queries.value[this.game] === before) return;
    earlier.value = { ...earlier.value, [this.game]: [...(earlier.value[this.game] ?? []), before].slice(-MOST_UNDOS) };
  }
}
