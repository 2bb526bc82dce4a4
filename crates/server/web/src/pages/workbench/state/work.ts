/**
 * All that the user has written or chosen. Of a question it holds only the fields that they changed,
 * so that the others follow the rules as those are edited.
 */

import type {
  Control,
  Example,
  Offer,
  Outline,
  Playing,
  Program,
  Question,
  View,
} from "../protocol";

export type Source = Omit<Program, "file">;
export type Changes = Partial<Pick<Question, Exclude<Control, "minimise">>>;
/** Which chance of each total a distribution shows. */
export type Chances = "normal" | "at_least" | "at_most";

export interface Work {
  source: Source;
  /** Undefined for the view that suits the rules best. */
  view?: View;
  changes: Partial<Record<View, Changes>>;
  /** It holds for every view, since their answers would otherwise be for different strategies. */
  minimise: boolean;
  chances: Chances;
  playing: Playing;
}

/** The editor holds every line ending as a line feed. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

export function newGame(user: Playing["user"]): Playing {
  return { user, seed: Math.floor(Math.random() * 2 ** 32), moves: [], from: "" };
}

export function newWork({
  rules = "",
  settings = [],
  input = "",
  misere = false,
}: Partial<Source>): Work {
  const source = { rules: withLineFeeds(rules), settings, input, misere };
  return { source, changes: {}, minimise: false, chances: "normal", playing: newGame("first") };
}

export function workOfExample({ program, minimise, charts }: Example): Work {
  const changes = Object.fromEntries(charts.map(([view, position]) => [view, { position }]));
  return { ...newWork(program), minimise, changes };
}

/** Moves are numbers, which would mean other moves in another game. */
function restarted(playing: Playing): Playing {
  return { ...playing, moves: [], from: "" };
}

export function withSource(work: Work, change: Partial<Source>): Work {
  return { ...work, source: { ...work.source, ...change }, playing: restarted(work.playing) };
}

/** Undefined gives the param back the rules' own value. */
export function withSetting(work: Work, name: string, value: string | undefined): Work {
  const others = work.source.settings.filter((setting) => setting.name !== name);
  return withSource(work, {
    settings: value === undefined ? others : [...others, { name, value }],
  });
}

export function withMinimise(work: Work, minimise: boolean): Work {
  return { ...work, minimise, playing: restarted(work.playing) };
}

/** Each of these is about one position, and they share it. */
const OF_ONE_POSITION: View[] = ["winner", "odds", "expect", "play"];

/** An undefined field goes back to its default. */
export function withChanges(work: Work, view: View, changes: Changes): Work {
  const sharers =
    "position" in changes && OF_ONE_POSITION.includes(view) ? OF_ONE_POSITION : [view];
  const changed = (one: View): [View, Changes] => {
    const own = one === view ? changes : { position: changes.position };
    const merged = Object.entries({ ...work.changes[one], ...own });
    return [one, Object.fromEntries(merged.filter(([, value]) => value !== undefined))];
  };
  return {
    ...work,
    view,
    changes: { ...work.changes, ...Object.fromEntries(sharers.map(changed)) },
    playing: sharers.includes("play") ? restarted(work.playing) : work.playing,
  };
}

/**
 * Drops each setting whose param is gone. It also drops one whose param was just given another value
 * in the rules, since that edit would otherwise do nothing.
 */
export function withLiveSettings(work: Work, outline: Outline, earlier?: Outline): Work {
  const written = (name: string, within?: Outline): string | undefined =>
    within?.params.find((param) => param.name === name)?.value;
  const settings = work.source.settings.filter(({ name }) => {
    const now = written(name, outline);
    return now !== undefined && now === (written(name, earlier) ?? now);
  });
  return settings.length === work.source.settings.length ? work : withSource(work, { settings });
}

/**
 * Drops what was asked about a state that the rules no longer have. A new `start` drops the positions
 * that stood in its place, since that edit would otherwise do nothing.
 */
export function withLivePositions(work: Work, outline: Outline, earlier?: Outline): Work {
  const states = (within?: Outline): string[] =>
    within?.names.filter(({ is_state }) => is_state).map(({ name }) => name) ?? [];
  const gone = states(earlier).filter((name) => !states(outline).includes(name));
  const all = Object.entries(work.changes);
  const isRestarted = (view: string): boolean =>
    earlier !== undefined &&
    earlier.start !== outline.start &&
    outline.offers.some(({ question }) => question.view === view && question.position === "");
  const isDead = ([view, { position }]: [string, Changes]): boolean =>
    position !== undefined &&
    (isRestarted(view) || position.split(/[^\p{L}\p{N}_]+/u).some((word) => gone.includes(word)));
  const kept = all.filter((changes) => !isDead(changes));
  return kept.length === all.length ? work : { ...work, changes: Object.fromEntries(kept) };
}

/** A field that has been emptied on the way to a new value sets nothing. */
export function programOf({ source }: Work, file: string | null): Program {
  return { ...source, settings: source.settings.filter(({ value }) => value.trim() !== ""), file };
}

export function offerOf(work: Work, { offers }: Outline): Offer | undefined {
  return offers.find(({ question }) => question.view === work.view) ?? offers[0];
}

export function questionOf(work: Work, { question, controls, quantities }: Offer): Question {
  const changes = Object.entries(work.changes[question.view] ?? {}).filter(
    ([control, value]) =>
      controls.some((offered) => offered === control) &&
      (control !== "of" || quantities.some((offered) => offered === value)),
  );
  const play = question.view === "play" ? work.playing : question.play;
  const minimise = work.minimise && controls.includes("minimise");
  return { ...question, ...Object.fromEntries(changes), minimise, play };
}
