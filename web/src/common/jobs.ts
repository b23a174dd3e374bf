// Jobs run in workers, one at a time. Without headers that a plain file server does not send, a worker shares no
// memory with the page, so the only way to stop its job is to end it and start another.

import { type Remote, wrap } from "comlink";
import { useEffect, useRef, useState } from "preact/hooks";
import { currentGame, linkTo } from "./fields";
import type { Progress, Report } from "./serve";

/** A job that is no longer wanted gets this long to end by itself, which spares a new worker. */
const GRACE_MILLISECONDS = 150;

type Work<Calls, T> = (calls: Remote<Calls>) => Promise<T>;

export class JobQueue<Calls> {
  private started?: Promise<{ worker: Worker; calls: Remote<Calls> }>;
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly newWorker: () => Worker) {}

  run<T>(work: Work<Calls, T>, signal?: AbortSignal, onReport?: (report: Report) => void): Promise<T> {
    const result = this.last.then(() => this.runNow(work, signal, onReport));
    this.last = result.catch(() => undefined);
    return result;
  }

  private start() {
    return (this.started ??= new Promise((resolve, reject) => {
      const worker = this.newWorker();
      worker.onmessage = () => resolve({ worker, calls: wrap<Calls>(worker) });
      worker.onerror = () => {
        this.started = undefined;
        reject(new Error("the solver could not be loaded: it needs a file server, and WebAssembly with SIMD"));
      };
    }));
  }

  private async runNow<T>(work: Work<Calls, T>, signal?: AbortSignal, onReport?: (report: Report) => void) {
    const { worker, calls } = await this.start();
    signal?.throwIfAborted();
    worker.onmessage = (event: MessageEvent<Report>) => onReport?.(event.data);
    return new Promise<T>((resolve, reject) => {
      let timer: number | undefined;
      const stop = () => {
        timer = window.setTimeout(() => {
          worker.terminate();
          this.started = undefined;
          reject(new Error("stopped"));
        }, GRACE_MILLISECONDS);
      };
      signal?.addEventListener("abort", stop);
      void work(calls)
        .then(resolve, reject)
        .finally(() => {
          signal?.removeEventListener("abort", stop);
          clearTimeout(timer);
        });
    });
  }
}

export function messageOf(error: unknown): string {
  // The library puts the names of options in backquotes, and the page has a field for each.
  const field = (_: string, first: string, rest: string) => `“${first.toUpperCase()}${rest}”`;
  const text = error instanceof Error ? error.message : String(error);
  const message = text.replace(/(?<= )(?:the option )?`([a-z])([a-z]+)`/g, field);
  return message.charAt(0).toUpperCase() + message.slice(1);
}

interface Outcome<T> {
  status: "idle" | "running" | "stopped" | "done";
  /** The answer to the present question, or what has been found of it so far. */
  value?: T;
  error?: string;
  progress?: Progress;
}

export interface Job<T> extends Outcome<T> {
  /** The last answer to any question. Showing it until the next one comes keeps the page from flickering. */
  latest?: T;
  stop: () => void;
  restart: () => void;
}

/** Runs `work`, if there is any, whenever the `question` changes. */
export function useJob<Calls, T>(queue: JobQueue<Calls>, question: unknown[], work?: Work<Calls, T>): Job<T> {
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([question, attempt, Boolean(work)]);
  const [outcome, setOutcome] = useState<Outcome<T> & { key: string }>();
  const [latest, controller] = [useRef<T>(undefined), useRef<AbortController>(undefined)];
  const update = (changes: Partial<Outcome<T>>) =>
    setOutcome((old) => ({ ...(old?.key === key ? old : { key, status: "running" }), ...changes }));
  useEffect(() => {
    setOutcome(undefined);
    if (!work) return;
    const own = (controller.current = new AbortController());
    const show = (changes: Partial<Outcome<T>>) => {
      if (!own.signal.aborted) update(changes);
    };
    const onReport = (report: Report) => {
      if ("progress" in report) show({ progress: report.progress });
      if ("interim" in report) show({ value: report.interim as T });
    };
    queue.run(work, own.signal, onReport).then(
      (value) => show({ status: "done", value }),
      (error) => show({ status: "done", value: undefined, error: messageOf(error) }),
    );
    return () => own.abort();
  }, [key]);
  const present: Outcome<T> = outcome?.key === key ? outcome : { status: work ? "running" : "idle" };
  latest.current = present.value ?? latest.current;
  const stop = () => {
    controller.current?.abort();
    update({ status: "stopped" });
  };
  return { ...present, latest: latest.current, stop, restart: () => setAttempt(attempt + 1) };
}

/** Runs what a user has asked for, and holds the message of its failure until anything changes. */
export function useAction(): [error: string | undefined, act: (action: Promise<unknown>) => void] {
  const [failure, setFailure] = useState<{ message: string; link: string }>();
  const act = (action: Promise<unknown>) => {
    action.then(
      () => setFailure(undefined),
      (error) => setFailure({ message: messageOf(error), link: linkTo(currentGame.value) }),
    );
  };
  return [failure?.link === linkTo(currentGame.value) ? failure.message : undefined, act];
}
