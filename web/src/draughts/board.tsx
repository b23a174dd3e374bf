import type { Move, Piece } from "boardcount/draughts";
import { useLayoutEffect, useState } from "preact/hooks";
import { Grid, placeOf } from "../common/grid";
import type { Job } from "../common/jobs";
import "./draughts.css";
import { fields, play } from "./state";
import type { View } from "./worker";

export const pieceName = ({ side, isKing }: Piece) => `${side} ${isKing ? "king" : "man"}`;

interface BoardProps {
  view: Job<View>;
  /** Whether the user may move the pieces. */
  canMove?: boolean;
  /** If it is given, a click paints a square. */
  onPaint?: (square: number) => void;
}

/** The pixels that a pointer must move before it drags. */
const DRAG_DISTANCE = 5;

export function DraughtsBoard({ view, canMove, onPaint }: BoardProps) {
  const [selected, setSelected] = useState<number>();
  const [alternatives, setAlternatives] = useState<Move[]>([]);
  const [drag, setDrag] = useState<{ square: number; right: number; down: number }>();
  // A plain effect runs a moment late, and could undo the first click in the new position.
  useLayoutEffect(() => {
    setSelected(undefined);
    setAlternatives([]);
  }, [view.value?.fen]);
  if (!view.latest) return null;
  const { width, height, squares, lastMove } = view.latest;
  const moves = canMove && view.value && !view.value.outcome ? view.value.moves : [];
  const byPlace = new Map(squares.map((square) => [square.y * width + square.x, square]));
  const isFlipped = fields.values.side === "black";
  const squareAt = (x: number, y: number) =>
    byPlace.get(isFlipped ? width * height - 1 - y * width - x : y * width + x);
  const movesFrom = (square?: number) => moves.filter((move) => move.from === square);
  const offered = movesFrom(selected);

  /** Tells whether a move fits. Several captures may share their ends, and the user then chooses. */
  const tryMove = (from?: number, to?: number) => {
    const [only, ...others] = movesFrom(from).filter((move) => move.to === to);
    if (only && others.length === 0) play(only.text);
    else if (only) setAlternatives([only, ...others]);
    return only !== undefined;
  };
  const choose = (x: number, y: number) => {
    const square = squareAt(x, y)?.square;
    if (onPaint && square) onPaint(square);
    else if (!tryMove(selected, square)) setSelected(movesFrom(square).length ? square : undefined);
  };
  const startDrag = (start: PointerEvent) => {
    const place = placeOf(start.target);
    const square = place && squareAt(...place)?.square;
    if (!square || start.button !== 0 || movesFrom(square).length === 0) return;
    const listening = new AbortController();
    let isDragging = false;
    const follow = ({ clientX, clientY }: PointerEvent) => {
      const [right, down] = [clientX - start.clientX, clientY - start.clientY];
      isDragging ||= Math.hypot(right, down) > DRAG_DISTANCE;
      if (!isDragging) return;
      setSelected(square);
      setDrag({ square, right, down });
    };
    const drop = (end: PointerEvent) => {
      listening.abort();
      setDrag(undefined);
      const place = placeOf(document.elementFromPoint(end.clientX, end.clientY));
      if (isDragging && place && end.type === "pointerup") tryMove(square, squareAt(...place)?.square);
    };
    addEventListener("pointermove", follow, listening);
    addEventListener("pointerup", drop, listening);
    addEventListener("pointercancel", drop, listening);
  };

  const playsEverySquare = squares.length === width * height;
  const look = (x: number, y: number) => {
    const found = squareAt(x, y);
    if (!found) return { label: "not played", class: "light" };
    const { square, name, piece } = found;
    const states = {
      light: playsEverySquare && (x + y) % 2 === 0,
      movable: movesFrom(square).length > 0,
      "must-capture": movesFrom(square).some((move) => move.captured.length > 0),
      selected: square === selected,
      target: offered.some((move) => move.to === square),
      victim: offered.some((move) => move.captured.includes(square)),
      last: square === lastMove?.from || Boolean(lastMove?.route.includes(square)),
    };
    const remark = states.selected ? ", selected" : states.target ? ", move here" : states.movable ? ", can move" : "";
    const style = drag?.square === square ? { translate: `${drag.right}px ${drag.down}px`, zIndex: 2 } : undefined;
    return {
      label: `${name}: ${piece ? pieceName(piece) : "empty"}${remark}`,
      class: Object.entries(states)
        .flatMap(([state, holds]) => (holds ? state : []))
        .join(" "),
      content: (
        <>
          <small>{name}</small>
          {piece && <i class={`piece ${pieceName(piece)}`} style={style} />}
        </>
      ),
    };
  };
  const nameOf = (number: number) => squares[number - 1]?.name;
  return (
    <div onPointerDown={startDrag}>
      <Grid
        label="Draughts board"
        class="draughts"
        {...{ width, height, look }}
        paints={Boolean(onPaint)}
        onChoose={choose}
      />
      {alternatives.length > 0 && (
        <div class="list" role="group" aria-label="Which capture?">
          {alternatives.map((move) => (
            <button onClick={() => play(move.text)}>
              <b>{move.text}</b> <span>takes {move.captured.map(nameOf).join(", ")}</span>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
