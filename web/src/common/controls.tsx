import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useState } from "preact/hooks";
import type { Job } from "./jobs";

interface Labelled {
  label: string;
}

export function Message({ error, id }: { error?: string; id?: string }) {
  return error ? (
    <p class="error" role="alert" id={id}>
      {error}
    </p>
  ) : null;
}

interface ChoiceProps extends Labelled {
  value: string;
  options: (readonly [value: string, text: string, picture?: ComponentChildren])[];
  onChange: (value: string) => void;
}

/** A row of options, of which one is chosen. */
export function Choice({ label, value, options, onChange, class: kind = "" }: ChoiceProps & { class?: string }) {
  const name = useId();
  return (
    <div class={`choice ${kind}`} role="radiogroup" aria-label={label}>
      {options.map(([option, text, picture]) => (
        <label title={picture ? text : undefined}>
          <input
            type="radio"
            name={name}
            aria-label={text}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          <span>{picture ?? text}</span>
        </label>
      ))}
    </div>
  );
}

export function Select({ label, value, options, onChange }: ChoiceProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([option, text]) => (
          <option value={option}>{text}</option>
        ))}
      </select>
    </label>
  );
}

interface FieldProps extends Labelled {
  value: string;
  onChange: (value: string) => void;
  error?: string;
  placeholder?: string;
}

/** A number or a word, which counts when the user has finished it. */
export function ShortField({
  label,
  value,
  onChange,
  placeholder,
  type = "number",
}: FieldProps & { type?: "text" | "number" }) {
  // Preact's types accept each kind of input, but not a choice of kinds in the attribute.
  const kind = type === "number" ? { type } : { type };
  return (
    <label class={type === "number" ? "field short" : "field word"}>
      <span>{label}</span>
      {/* Only a new value replaces what is being typed. */}
      <input
        {...kind}
        placeholder={placeholder}
        ref={(input) => {
          if (input && input.dataset.shown !== value) input.value = input.dataset.shown = value;
        }}
        onChange={(event) => onChange(event.currentTarget.value.trim())}
      />
    </label>
  );
}

/** A position as text, which counts as it is typed. */
export function TextField({ label, value, onChange, error, placeholder, rows }: FieldProps & { rows: number }) {
  const id = useId();
  return (
    <>
      <label class="field">
        <span>{label}</span>
        <textarea
          aria-label={label}
          aria-invalid={Boolean(error)}
          aria-describedby={error && id}
          rows={rows}
          wrap={rows > 3 ? "off" : "soft"}
          spellcheck={false}
          autocapitalize="off"
          placeholder={placeholder}
          value={value}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </label>
      <Message error={error} id={id} />
    </>
  );
}

/** The settings for reading a text. They unfold when an `error` asks for one. */
export function ReadingOptions({ error, children }: { error?: string; children: ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details open={isOpen || error?.includes("“")} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>How to read it</summary>
      <div class="row">{children}</div>
    </details>
  );
}

/** Options that are shown by their names, after one with an empty value. */
export function namedOptions(unnamed: string, names: string[]): [string, string][] {
  return [["", unnamed], ...names.map((name): [string, string] => [name, name])];
}

/** Whether the event belongs to a field for text. */
export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.matches("textarea, input[type=number], input[type=text]");
}

/** A button that opens a file. While it is in view, a file can also be dropped on the page, or its text be pasted. */
export function OpenFile({ label, onOpen }: Labelled & { onOpen: (file: File) => void }) {
  useEffect(() => {
    const accept = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const [file] = event.dataTransfer.files;
      if (event.type === "drop" && file) onOpen(file);
    };
    const paste = (event: ClipboardEvent) => {
      const text = event.clipboardData?.getData("text/plain");
      const file = event.clipboardData?.files[0] ?? (text?.trim() ? new File([text], "pasted") : undefined);
      if (file && !isTyping(event)) onOpen(file);
    };
    const listening = new AbortController();
    addEventListener("paste", paste, listening);
    addEventListener("dragover", accept, listening);
    addEventListener("drop", accept, listening);
    return () => listening.abort();
  }, []);
  return (
    <label class="button">
      {label}
      <input
        type="file"
        onChange={({ currentTarget: input }) => {
          const [file] = input.files ?? [];
          if (file) onOpen(file);
          input.value = "";
        }}
      />
    </label>
  );
}

/** The progress of a job with a way to stop it, or its failure. */
export function JobStatus({ job, label }: Labelled & { job: Job<unknown> }) {
  if (job.status === "stopped") {
    return (
      <p class="status">
        <span>Stopped.</span>
        <button onClick={job.restart}>Start again</button>
      </p>
    );
  }
  if (job.status !== "running") return <Message error={job.error} />;
  const share = job.progress?.share;
  return (
    <p class="status running">
      <span>{label}</span>
      <progress
        key={share === undefined}
        aria-label={job.progress?.stage ?? label}
        {...(share === undefined ? {} : { value: share })}
      />
      <button onClick={job.stop}>Stop</button>
    </p>
  );
}

interface StepperProps extends Labelled {
  step: number;
  first: number;
  last: number;
  onChange: (step: number) => void;
}

/** The left and right arrow keys also step, unless a board or another control has the focus. */
export function Stepper({ label, step, first, last, onChange }: StepperProps) {
  const goTo = (target: number) => onChange(Math.max(first, Math.min(last, target)));
  useLayoutEffect(() => {
    const follow = ({ key, target, altKey, metaKey }: KeyboardEvent) => {
      const usesArrows = "input:not([type=file]), textarea, select, [role=gridcell]";
      if (altKey || metaKey || (target instanceof Element && target.matches(usesArrows))) return;
      if (key === "ArrowLeft") goTo(step - 1);
      if (key === "ArrowRight") goTo(step + 1);
    };
    addEventListener("keydown", follow);
    return () => removeEventListener("keydown", follow);
  });
  const to = (target: number, name: string, sign: string) => (
    <button aria-label={name} onClick={() => goTo(target)}>
      {sign}
    </button>
  );
  return (
    <div class="stepper">
      {to(first, "First", "«")}
      {to(step - 1, "Previous", "‹")}
      <input
        type="range"
        aria-label={label}
        min={first}
        max={last}
        value={step}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      {to(step + 1, "Next", "›")}
      {to(last, "Last", "»")}
    </div>
  );
}

export function Card({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** The top of a game's page. */
export function Heading({ title, lead, children }: { title: string; lead: string; children?: ComponentChildren }) {
  return (
    <div class="heading">
      <div>
        <h1>{title}</h1>
        <p>{lead}</p>
      </div>
      {children}
    </div>
  );
}

/** A board with its tools, and the answers beside it or, on a phone, below it. */
export function Workspace({ board, children }: { board: ComponentChildren; children: ComponentChildren }) {
  return (
    <div class="workspace">
      <div class="table">{board}</div>
      <div class="cards">{children}</div>
    </div>
  );
}

/** An exact count. Its digits are grouped by margins, so that a copy of it is a plain number. */
export function Count({ count }: { count: bigint }) {
  const digits = count.toString();
  const first = digits.length % 3 || 3;
  const groups = [digits.slice(0, first), ...(digits.slice(first).match(/.{3}/g) ?? [])];
  return (
    <output class={digits.length > 60 ? "count long" : "count"}>
      {groups.map((group) => (
        <span>{group}</span>
      ))}
    </output>
  );
}

/** A chance in whole percent, which is 0 or 100 only if it is certain. */
export function percent(chance: number): string {
  if (chance > 0 && chance < 0.01) return "<1";
  return chance > 0.99 && chance < 1 ? ">99" : (100 * chance).toFixed();
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
