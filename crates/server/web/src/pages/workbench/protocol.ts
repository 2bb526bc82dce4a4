// Generated from the Rust types by `UPDATE_WIRE=1 cargo test -p gunbai-workbench`.

export type Accuracy = "auto" | "exact" | "decimal" | "residue";

export type Answer = { "kind": "winner" } & Solution | { "kind": "figure" } & Evaluation | { "kind": "distribution", curves: Array<Curve>, } | { "kind": "table" } & Table | { "kind": "formula" } & Finding | { "kind": "play" } & Scene;

export type Axis = { name: string,
/**
 * The values that it takes, in order.
 */
labels: Array<string>,
/**
 * The same as numbers, if they all are.
 */
values: Array<number> | null,
/**
 * For each cell, an index into those. The cells need not fill a box.
 */
at: Array<number>, };

export type BestMove = {
/**
 * The part of a sum that is played in, from 0.
 */
part: number | null, from: string, to: string,
/**
 * Whether the same player goes on.
 */
keeps_turn: boolean, };

export type Cells = { "of": "grundy", "values": Array<number> } | { "of": "winner", "values": Array<Winner> } | { "of": "odds", "values": Array<Figure> } | { "of": "expect", "values": Array<Figure> } | { "of": "decision", "values": Array<Choice | null> };

export type Choice = {
/**
 * As in `hit`.
 */
name: string,
/**
 * The names of the others that are as good.
 */
tied_with: Array<string>, };

/**
 * A field of a `Question`.
 */
export type Control = "position" | "sweep" | "of" | "accuracy" | "minimise" | "per" | "formula";

/**
 * One distribution.
 */
export type Curve = {
/**
 * Its dice or its position.
 */
subject: string,
/**
 * Each param that is set or swept, as in `n = 3`.
 */
settings: Array<string>,
/**
 * Ascending.
 */
rows: Array<Row>, mean: Figure | null, deviation: number | null, percentiles: Array<Percentile>,
/**
 * The chance of all that is not listed.
 */
remainder: number, };

export type Declared = { name: string,
/**
 * Those of a state or a helper.
 */
arguments: Array<string> | null, is_state: boolean, };

export type Evaluation = { position: string,
/**
 * `odds` or `expect`.
 */
of: Quantity, figure: Figure,
/**
 * Each decision at the position.
 */
decisions: Array<Valued>, };

export type Event = {
/**
 * Whose turn it was.
 */
player: Player,
/**
 * The part of a sum that was played in.
 */
from: string | null,
/**
 * Where play went, or `win`, `lose` or `end`.
 */
to: string,
/**
 * As for a `Move`.
 */
name: string | null,
/**
 * The probability, if chance decided.
 */
chance: string | null,
/**
 * What that player scored by it, unless that is 0.
 */
score: string | null, };

export type Example = {
/**
 * As in `gamblers-ruin`.
 */
name: string, english: string, japanese: string, genre: Genre, program: Program,
/**
 * Whether its score is a cost.
 */
minimise: boolean,
/**
 * For some views, better positions than would be suggested.
 */
charts: Array<[View, string]>, };

export type Failure = {
/**
 * One line, in English.
 */
message: string,
/**
 * How to mend it, or what to try instead.
 */
hints: Array<string>,
/**
 * The text that is at fault.
 */
place: Place | null,
/**
 * How play reaches the position at fault, which comes last.
 */
play: Array<string>,
/**
 * The question is sound, and more time or memory might answer it.
 */
is_too_large: boolean,
/**
 * Whether the search had gone below zero by then, as it does where a move has no guard.
 */
is_unguarded: boolean,
/**
 * The limit that was reached, if one was.
 */
limit: Limit | null, recipe: Recipe | null, };

/**
 * A text that the user types.
 */
export type Field = "rules" | "input" | "settings" | "position" | "sweep" | "formula";

export type Figure = {
/**
 * As in `244/495`, `inf`, `0.492929293` or `between 0.28 and 0.29`. A fraction can have thousands of digits.
 */
text: string, is_exact: boolean,
/**
 * Null if it is infinite or undefined.
 */
value: number | null, };

export type Finding = {
/**
 * As in `heap(n, k)`.
 */
pattern: string, status: Status,
/**
 * Null if none was found.
 */
formula: Formula | null,
/**
 * How many solved positions it was tested on.
 */
tested: number,
/**
 * Where a proved one holds, such as `n >= 0`.
 */
domain: Array<string>,
/**
 * Sentences in English: the steps of the proof, or why there is none, or where it fails, or what was seen.
 */
reasons: Array<string>, };

export type Formula = {
/**
 * Whether it is true where the player to move wins. If not, it is the Grundy value.
 */
is_condition: boolean,
/**
 * In the rule language.
 */
game: string,
/**
 * Whole functions. The user's own formula has none.
 */
python: string | null, cpp: string | null, };

export type Genre = "dice" | "without_chance" | "chance";

export type Library = {
/**
 * Of gunbai.
 */
version: string,
/**
 * The page opens on the first.
 */
examples: Array<Example>, keywords: Array<string>,
/**
 * The built-in functions.
 */
functions: Array<string>, };

export type Limit = "time" | "memory";

/**
 * A request is met by any number of `progress` and `early`, and then by exactly one of the others.
 */
export type Message = { "kind": "progress", positions: number,
/**
 * It comes once, before the work starts, since an engine that runs out of memory may say no more.
 */
recipe: Recipe | null, } | { "kind": "early" } & Reply | { "kind": "library" } & Library | { "kind": "outline" } & Outline | { "kind": "reply" } & Reply | { "kind": "failure" } & Failure;

export type Move = { number: string,
/**
 * The part of a sum that is played in, from 0.
 */
part: number | null,
/**
 * What takes that part's place, or `win`, `lose` or `end`.
 */
to: string,
/**
 * The short comment that ends the line of the rules that offers it.
 */
name: string | null, keeps_turn: boolean,
/**
 * What the player scores by it, unless that is 0.
 */
score: string | null,
/**
 * To the player who makes it.
 */
worth: Worth,
/**
 * Whether no other is better.
 */
is_best: boolean, };

export type Next = { "kind": "decide",
/**
 * A page of them, in the rules' order.
 */
moves: Array<Move>,
/**
 * How many there are in all. Their numbers start at 0.
 */
count: string,
/**
 * What the solver would play. It need not be on the page.
 */
best: Move, } | { "kind": "roll" } | { "kind": "over",
/**
 * Null if nobody has won. In a game of one player, `second` means that the player has lost.
 */
winner: Player | null,
/**
 * The result, if the rules name one.
 */
outcome: string | null, };

export type Offer = {
/**
 * What to ask until the user changes a field.
 */
question: Question,
/**
 * The fields that the user can change.
 */
controls: Array<Control>,
/**
 * The choices for `of`, if that is a control.
 */
quantities: Array<Quantity>, };

export type Outline = { genre: Genre, params: Array<Param>,
/**
 * For completion.
 */
names: Array<Declared>,
/**
 * Whether the rules have `input` lines.
 */
reads_input: boolean,
/**
 * Whether `Program.misere` makes sense.
 */
has_misere: boolean,
/**
 * The rules' `start`, as they write it, to show in an empty field for the position.
 */
start: string | null,
/**
 * Sentences in English on what is allowed, but seldom meant.
 */
warnings: Array<string>,
/**
 * The views that suit the rules. The first is the one to open.
 */
offers: Array<Offer>, };

export type Param = { name: string,
/**
 * As the rules write it, whatever the settings are.
 */
value: string,
/**
 * If that is a plain number.
 */
slider: Slider | null, };

export type Percentile = { percent: number,
/**
 * As in `7` or `above 7`.
 */
text: string, };

/**
 * It is proved.
 */
export type Period = { length: string, start: string,
/**
 * Whether the winners repeat, and not the Grundy values.
 */
is_of_winners: boolean,
/**
 * The argument that it runs along, unless the game is one on heaps.
 */
argument: string | null, };

export type Place = { field: Field,
/**
 * From 1.
 */
line: number,
/**
 * Code points of that line, from 0. The end is left out.
 */
from: number, to: number,
/**
 * Whose value it is in, if the field is `settings`.
 */
param?: string, };

/**
 * `first` is to move at the start.
 */
export type Player = "first" | "second";

/**
 * A game in progress. The same value always gives the same game, so to undo is to drop the last move.
 */
export type Playing = {
/**
 * The user's side. The solver has the other.
 */
user: Seat,
/**
 * It decides every roll. The page picks a new one for each game.
 */
seed: number,
/**
 * The `number` of each `Move` that the user has made, and `"0"` for each roll that the user was asked for.
 */
moves: Array<string>,
/**
 * The number of the first move to list, where there are more than a page. Empty for 0.
 */
from: string, };

/**
 * All that says which game it is.
 */
export type Program = {
/**
 * A game; or dice, one line for each curve, after any lines such as `param n = 5`.
 */
rules: string,
/**
 * The params that differ from the rules' own.
 */
settings: Array<Setting>,
/**
 * What the game's `input` lines read.
 */
input: string,
/**
 * Whoever cannot move wins.
 */
misere: boolean,
/**
 * The path of the file that holds exactly these rules, for the recipe.
 */
file: string | null, };

export type Quantity = "grundy" | "winner" | "odds" | "expect";

/**
 * A view reads only the fields that its `Offer` lists as controls.
 */
export type Question = { view: View,
/**
 * A position or a sum, with ranges for a table, a formula or a chart of decisions. A distribution takes
 * several, with `;` between them. Empty for the rules' `start`.
 */
position: string,
/**
 * As in `p=0.4..=0.6 by 0.1`. There can be two, with `;` between them.
 */
sweep: string,
/**
 * What is tabulated, guessed or played for.
 */
of: Quantity, accuracy: Accuracy,
/**
 * The player to move wants the figure small.
 */
minimise: boolean,
/**
 * For play that never ends: the state for each visit to which an expectation is given. Empty for the total.
 */
per: string,
/**
 * The user's own formula, to be proved or refuted in place of a guess.
 */
formula: string,
/**
 * For the view `play`.
 */
play: Playing, };

/**
 * How to get the same answer outside the workbench.
 */
export type Recipe = {
/**
 * For a POSIX shell.
 */
command: string, python: string,
/**
 * What the user must save for those to work.
 */
files: Array<SavedFile>, };

export type Reply = { answer: Answer, scoring: Scoring,
/**
 * Sentences in English on what the question allows, but seldom means.
 */
warnings: Array<string>,
/**
 * Sentences on what to keep in mind, in English.
 */
notes: Array<string>, recipe: Recipe, };

export type Request = { "kind": "library" } | { "kind": "outline", program: Program, } | { "kind": "ask", program: Program, question: Question, };

export type Row = {
/**
 * The score or the outcome.
 */
label: string,
/**
 * Null if that is no number. Only `chance` then means anything.
 */
value: number | null, chance: Figure, at_least: number, at_most: number, };

export type SavedFile = { name: string, text: string, };

export type Scene = {
/**
 * The parts of the position. There are none once a sum is used up, or a move has ended the game.
 */
parts: Array<string>, turn: Player,
/**
 * False if the turn never passes, so that there are no sides to choose.
 */
has_opponent: boolean,
/**
 * What is played for: `winner`, `odds` or `expect`.
 */
of: Quantity,
/**
 * What the first and the second player have scored, if the rules have scores.
 */
scores: [string, string] | null,
/**
 * What the position is worth to the player to move. Null once the game is over.
 */
worth: Worth | null,
/**
 * What has happened, oldest first.
 */
log: Array<Event>, next: Next, };

/**
 * How the scores of an answer differ from one player's total. An answer without scores has neither.
 */
export type Scoring = {
/**
 * Whether the opponent's score is taken off.
 */
is_difference: boolean,
/**
 * The state for each visit to which they are counted, in the long run.
 */
per: string | null, };

export type Seat = "first" | "second" | "both";

export type Setting = { name: string,
/**
 * An expression.
 */
value: string, };

export type Slider = { min: number, max: number, step: number, };

export type Solution = { position: string, winner: Winner, grundy: string | null,
/**
 * The Grundy value of each part, whose xor that is. Empty unless it is a short sum.
 */
part_values: Array<string>,
/**
 * The winning moves, or those that keep a draw.
 */
moves: Array<BestMove>, has_more_moves: boolean, period: Period | null, };

export type Status = "proved" | "guessed" | "refuted" | "not_found";

export type Table = {
/**
 * As in `heaps(a, b)`.
 */
pattern: string,
/**
 * There can be any number, even none.
 */
axes: Array<Axis>, cells: Cells, period: Period | null, };

export type Valued = { text: string, figure: Figure, is_best: boolean, };

export type View = "winner" | "odds" | "expect" | "distribution" | "table" | "sweep" | "decisions" | "formula" | "play";

/**
 * `first` is the player to move.
 */
export type Winner = "first" | "second" | "draw";

/**
 * With best play from there on.
 */
export type Worth = { "kind": "win", grundy: string | null, } | { "kind": "draw" } | { "kind": "loss", grundy: string | null, } | { "kind": "figure" } & Figure;
