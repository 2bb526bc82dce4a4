/** A game against the solver. The engine rolls and replies, so this only adds to the list of moves. */

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Playing, Scene, Seat } from "../protocol";
import type { Bench } from "../state/bench";
import { newGame } from "../state/work";
import { Icon } from "../ui/Icon";
import { Scroller } from "../ui/Scroller";
import { Segments } from "../ui/Segments";
import { Tick } from "../ui/Tick";
import { terms } from "../ui/terms";
import { useShortened } from "../ui/use-shortened";
import { namedArguments } from "./arguments";
import { MoveButton, MoveList } from "./MoveList";
import "./play.css";
import { actorOf, scoreText, playWords as words, worthText } from "./play-words";

interface Props {
  scene: Scene;
  /** That which led to the scene. */
  playing: Playing;
}

export function PlayView({ scene, playing, bench }: Props & { bench: Bench }): VNode {
  const { next, parts, scores, worth, of } = scene;
  const [showsValues, setShowsValues] = useState(false);
  const [hinted, setHinted] = useState<Scene>();
  const choices = useRef<HTMLDivElement>(null);
  const hasMoved = useRef(false);
  // The button that was pressed may be gone, and a keyboard would then have to start from the top.
  useLayoutEffect(() => {
    if (hasMoved.current && document.activeElement === document.body)
      choices.current?.querySelector("button")?.focus({ preventScroll: true });
    hasMoved.current = false;
  });

  const change = (to: (now: Playing) => Playing): void =>
    bench.edit((work) => ({ ...work, playing: to(work.playing) }));
  const play = (number: string): void => {
    // The number would mean another move in the scene that is on its way.
    if (bench.session.state.shown?.isStale) return;
    hasMoved.current = true;
    change((now) => ({ ...now, moves: [...now.moves, number], from: "" }));
  };
  const restart = (): void => change(({ user }) => newGame(user));
  const named =
    parts.length === 1
      ? namedArguments(parts[0] ?? "", bench.session.state.outline?.names ?? [])
      : [];
  const isHinted = hinted === scene;
  return (
    <>
      <div class="row">
        {scene.has_opponent && (
          <Segments<Seat>
            label={words().side}
            options={["first", "second", "both"]}
            nameOf={(seat) => words().seats[seat]}
            value={playing.user}
            onChange={(seat) => change(() => newGame(seat))}
          />
        )}
        <button type="button" onClick={restart}>
          {words().newGame}
        </button>
        <button
          type="button"
          disabled={playing.moves.length === 0}
          onClick={() => change((now) => ({ ...now, moves: now.moves.slice(0, -1), from: "" }))}
        >
          <Icon name="undo" />
          {words().undo}
        </button>
        <button type="button" disabled={next.kind !== "decide"} onClick={() => setHinted(scene)}>
          <Icon name="bulb" />
          {words().hint}
        </button>
        <Tick label={words().values} isOn={showsValues} onChange={setShowsValues} />
      </div>
      <div class="game">
        <div class="board" ref={choices}>
          <div class="headline" aria-live="polite">
            <p class={next.kind === "over" ? "big" : "turn"}>{heading(scene, playing)}</p>
            <p class="parts">
              {parts.map((part, at) => (
                <code key={at}>{part}</code>
              ))}
            </p>
            {named.length > 1 && (
              <dl class="arguments">
                {named.map(([name, value]) => (
                  <div key={name}>
                    <dt>{name}</dt>
                    <dd>{value}</dd>
                  </div>
                ))}
              </dl>
            )}
            {scores && (
              <p>
                {words().score}:{" "}
                {scene.has_opponent
                  ? (["first", "second"] as const)
                      .map(
                        (player, at) =>
                          `${words().actors[actorOf(player, scene, playing)]} ${scores[at]}`,
                      )
                      .join(" · ")
                  : scores[0]}
              </p>
            )}
            {worth && (showsValues || isHinted) && (
              <p class="hint">
                {worth.kind === "figure" ? terms().quantities[of] : words().bestPlay}:{" "}
                <b>{worthText(worth, of)}</b>
              </p>
            )}
          </div>
          {next.kind === "decide" && isHinted && (
            <div class="suggestion" role="status">
              <h3>{words().suggested}</h3>
              {next.best.part !== null && parts.length > 1 && (
                <>
                  <code>{parts[next.best.part]}</code> →{" "}
                </>
              )}
              <MoveButton move={next.best} scene={scene} showsValue onPlay={play} />
            </div>
          )}
          {next.kind === "decide" && (
            <MoveList
              scene={scene}
              moves={next.moves}
              count={next.count}
              showsValues={showsValues}
              onPlay={play}
              onPage={(from) => change((now) => ({ ...now, from: `${from}` }))}
            />
          )}
          {next.kind === "roll" && (
            <button type="button" class="primary" onClick={() => play("0")}>
              <Icon name="die" />
              {words().roll}
            </button>
          )}
          {next.kind === "over" && (
            <button type="button" class="primary" onClick={restart}>
              {words().newGame}
            </button>
          )}
        </div>
        {scene.log.length > 0 && <Log scene={scene} playing={playing} />}
      </div>
    </>
  );
}

function heading(scene: Scene, playing: Playing): string {
  const { next } = scene;
  if (next.kind !== "over") return words().turns[actorOf(scene.turn, scene, playing)];
  const outcome = next.outcome === null ? "" : `: ${next.outcome}`;
  if (next.winner === null) return words().over + outcome;
  if (!scene.has_opponent && next.winner === "second") return words().lost + outcome;
  return words().wins[actorOf(next.winner, scene, playing)] + outcome;
}

/** Newest first, so that the solver's reply is always in sight. */
function Log({ scene, playing }: Props): VNode {
  const [count, more] = useShortened(scene.log.length, 200);
  const events = scene.log
    .map((event, at) => ({ ...event, at }))
    .slice(-count)
    .reverse();
  return (
    <div class="log">
      <h3>{words().log}</h3>
      <Scroller label={words().log}>
        <ol reversed>
          {events.map(({ player, from, to, name, chance, score, at }) => {
            const actor = actorOf(player, scene, playing);
            return (
              <li key={at} class={actor}>
                <b>{words().actors[actor]}</b>{" "}
                <span>
                  {name !== null && <b>{name} </b>}
                  <code>
                    {from !== null && `${from} → `}
                    {to}
                  </code>{" "}
                  {score !== null && <b>{scoreText(score)}</b>}{" "}
                  {chance !== null && chance !== "1" && (
                    <span class="hint rolled">
                      <Icon name="die" /> {words().chance(chance)}
                    </span>
                  )}
                </span>
              </li>
            );
          })}
        </ol>
        {more}
      </Scroller>
    </div>
  );
}
