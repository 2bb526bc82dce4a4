/** Keeps an answer in step with the work: after each change it asks for an outline, then an answer. */

import { type Engine, type Final, type Interim, Outage } from "../engine/engine";
import type {
  Failure,
  Outline,
  Program,
  Question,
  Recipe,
  Reply,
  Request,
  Setting,
} from "../protocol";
import {
  type Chances,
  offerOf,
  programOf,
  questionOf,
  type Work,
  withLivePositions,
  withLiveSettings,
} from "./work";

/** Keys that repeat, and a slider that is dragged, come closer together than this. */
const TYPING_DELAY_MS = 20;

export type Activity =
  /** `since` is by `performance.now()`. */
  | { kind: "asking"; since: number; positions: number }
  | { kind: "done"; milliseconds: number }
  | { kind: "stopped" }
  | { kind: "blank" }
  | { kind: "failed" }
  | { kind: "outage"; outage: Outage };

export interface Shown {
  settings: Setting[];
  question: Question;
  reply: Reply;
  /** Exact fractions may still take the place of its decimals. */
  isEarly: boolean;
  /** The work has changed since it was asked. */
  isStale: boolean;
}

export interface State {
  work: Work;
  activity: Activity;
  /** The last good one. */
  outline?: Outline;
  /** The last good answer. */
  shown?: Shown;
  /** It stays while the next question is asked, so that it does not flicker as the user types. */
  failure?: Failure;
}

export class Session {
  state: State;
  private asking = new AbortController();
  private timer?: ReturnType<typeof setTimeout>;
  /** The program that `state.outline` is of, as JSON. */
  private outlined?: string;

  /** `fileOf` gives the path of a file that holds exactly these rules. */
  constructor(
    private readonly engine: Engine,
    work: Work,
    private readonly onChange: () => void,
    private readonly fileOf: (rules: string) => string | null = () => null,
  ) {
    this.state = { work, activity: { kind: "blank" } };
  }

  /** Other work, of which the present outline and answer say nothing. */
  open(work: Work): void {
    this.state = { work, activity: { kind: "blank" } };
    this.outlined = undefined;
    this.ask();
  }

  edit(work: Work): void {
    const isTyping =
      work.source !== this.state.work.source || work.changes !== this.state.work.changes;
    this.state = { ...this.state, work };
    this.ask(isTyping ? TYPING_DELAY_MS : 0);
  }

  /** The answer has them all, so nothing is asked again. */
  show(chances: Chances): void {
    this.set({ work: { ...this.state.work, chances } });
  }

  ask(delay = 0): void {
    this.cancel();
    if (this.state.work.source.rules.trim() === "") {
      this.set({ activity: { kind: "blank" }, shown: undefined, failure: undefined });
      return;
    }
    const { signal } = this.asking;
    const { shown } = this.state;
    const since = performance.now() + delay;
    this.timer = setTimeout(() => this.run(since, signal), delay);
    this.set({
      activity: { kind: "asking", since, positions: 0 },
      shown: shown && { ...shown, isStale: true },
    });
  }

  stop(): void {
    this.cancel();
    this.set({ activity: { kind: "stopped" }, failure: undefined });
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.asking.abort();
    this.asking = new AbortController();
  }

  private set(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    this.onChange();
  }

  private program(): Program {
    return programOf(this.state.work, this.fileOf(this.state.work.source.rules));
  }

  private async run(since: number, signal: AbortSignal): Promise<void> {
    try {
      const failure = (await this.outline(signal)) ?? (await this.answer(since, signal));
      if (signal.aborted) return;
      const milliseconds = performance.now() - since;
      this.set({
        failure,
        activity: failure ? { kind: "failed" } : { kind: "done", milliseconds },
      });
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Outage)) throw error;
      this.set({ activity: { kind: "outage", outage: error }, failure: undefined });
    }
  }

  /** An answer that arrives for a cancelled request goes no further than this. */
  private async request(
    request: Request,
    signal: AbortSignal,
    onInterim: (message: Interim) => void = () => {},
  ): Promise<Final> {
    const final = await this.engine.request(
      request,
      (message) => signal.aborted || onInterim(message),
      signal,
    );
    signal.throwIfAborted();
    return final;
  }

  private async outline(signal: AbortSignal): Promise<Failure | undefined> {
    const program = this.program();
    if (JSON.stringify(program) === this.outlined) return undefined;
    const final = await this.request({ kind: "outline", program }, signal);
    const failure = final.kind === "failure" ? final : undefined;
    // A setting may be at fault, and then the params are needed to drop it or to mend it.
    const outline =
      failure && program.settings.length > 0
        ? await this.request({ kind: "outline", program: { ...program, settings: [] } }, signal)
        : final;
    if (outline.kind !== "outline") return failure;

    const settled = withLiveSettings(this.state.work, outline, this.state.outline);
    const hasDropped = settled !== this.state.work;
    const work = withLivePositions(settled, outline, this.state.outline);
    this.outlined = failure ? undefined : JSON.stringify(program);
    this.set({ work, outline });
    return hasDropped ? this.outline(signal) : failure;
  }

  private async answer(since: number, signal: AbortSignal): Promise<Failure | undefined> {
    const { work, outline } = this.state;
    const offer = outline && offerOf(work, outline);
    if (!offer) {
      this.set({ shown: undefined });
      return undefined;
    }
    const typed = questionOf(work, offer);
    // An empty field shows what is asked in its place.
    const question = {
      ...typed,
      position: typed.position.trim() ? typed.position : offer.question.position,
    };
    const program = this.program();
    const { settings } = program;
    const show = (reply: Reply, isEarly: boolean): void =>
      this.set({
        shown: { settings, question, reply, isEarly, isStale: false },
        failure: undefined,
      });
    let recipe: Recipe | null = null;
    const final = await this.request({ kind: "ask", program, question }, signal, (message) => {
      if (message.kind === "early") show(message, true);
      else if (message.recipe) recipe = message.recipe;
      else
        this.set({
          activity: { kind: "asking", since, positions: message.positions },
          failure: undefined,
        });
    });
    if (final.kind === "reply") show(final, false);
    return final.kind === "failure" ? { ...final, recipe: final.recipe ?? recipe } : undefined;
  }
}
