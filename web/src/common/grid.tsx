import type { ComponentChildren, CSSProperties } from "preact";
import { useRef, useState } from "preact/hooks";

export interface CellLook {
  /** What a screen reader says. */
  label: string;
  class: string;
  style?: CSSProperties;
  content?: ComponentChildren;
}

interface GridProps {
  label: string;
  class: string;
  width: number;
  height: number;
  look: (x: number, y: number) => CellLook;
  /** A click, a tap, Enter or the space bar. */
  onChoose?: (x: number, y: number) => void;
  /** A right click or a long press. */
  onMark?: (x: number, y: number) => void;
  /** Any other key. It returns whether the key has a meaning. */
  onKey?: (x: number, y: number, key: string) => boolean;
  /** Whether the mouse chooses each cell that it is dragged over. */
  paints?: boolean;
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The column and row of the cell that holds `element`. */
export function placeOf(element: EventTarget | null): [number, number] | undefined {
  const cell = element instanceof Element ? element.closest<HTMLElement>("[role=gridcell]") : null;
  return cell ? [Number(cell.dataset.x), Number(cell.dataset.y)] : undefined;
}

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

/** A board of any of the games. It is one stop for the Tab key, and the arrows move within it. */
export function Grid({ label, class: kind, width, height, look, onChoose, onMark, onKey, paints }: GridProps) {
  const [[cursorX, cursorY], setCursor] = useState([0, 0] as [number, number]);
  const isPainting = useRef(false);
  const at =
    <E extends Event>(handle: (event: E, x: number, y: number) => void) =>
    (event: E) => {
      const place = placeOf(event.target);
      if (place) handle(event, ...place);
    };
  const onKeyDown = at((event: KeyboardEvent, x, y) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = ARROWS[event.key];
    const next = step && `[data-x="${x + step[0]}"][data-y="${y + step[1]}"]`;
    if (next) (event.currentTarget as Element).querySelector<HTMLElement>(next)?.focus();
    else if (event.key === "Enter" || event.key === " ") onChoose?.(x, y);
    else if (!onKey?.(x, y, event.key.toLowerCase())) return;
    event.preventDefault();
  });
  return (
    <div class={`board ${kind}`} style={{ "--columns": width, "--rows": height }}>
      <div
        role="grid"
        aria-label={label}
        onKeyDown={onKeyDown}
        onFocusIn={at((_, x, y) => setCursor([x, y]))}
        onPointerDown={at((event: PointerEvent, x, y) => {
          isPainting.current = Boolean(paints) && event.pointerType === "mouse" && event.button === 0;
          if (isPainting.current) onChoose?.(x, y);
        })}
        onPointerOver={at((event: PointerEvent, x, y) => {
          isPainting.current &&= event.buttons === 1;
          if (isPainting.current) onChoose?.(x, y);
        })}
        onClick={at((_, x, y) => {
          if (!isPainting.current) onChoose?.(x, y);
        })}
        onContextMenu={at((event, x, y) => {
          if (onMark) event.preventDefault();
          onMark?.(x, y);
        })}
      >
        {upTo(height).map((y) => (
          <div role="row">
            {upTo(width).map((x) => {
              const { label, content, ...rest } = look(x, y);
              const isCursor = x === Math.min(cursorX, width - 1) && y === Math.min(cursorY, height - 1);
              return (
                <div role="gridcell" aria-label={label} tabIndex={isCursor ? 0 : -1} data-x={x} data-y={y} {...rest}>
                  {content}
                </div>
              );
            })}
          </div>
        ))}
      </div>
    </div>
  );
}
