import type { VNode } from "preact";
import { translated } from "../../../common/ui/language";
import { rangeOf } from "../editor/place";
import { IS_SITE } from "../mode";
import type { Failure, Place } from "../protocol";
import { Sentence } from "../ui/Sentence";
import { RecipeBox } from "./RecipeBox";

/** How much of a field's text is quoted on each side of a fault. */
const CONTEXT = 30;

const words = translated({
  en: {
    line: (line: number) => `Line ${line}`,
    play: "How play gets there:",
    tooLarge: `This question is too large for ${IS_SITE ? "a web page" : "the workbench"}.`,
    unguarded: "An argument has gone below zero. Does a move lack its if? If not:",
    time: "It ran out of time.",
    memory: "It ran out of memory.",
    command: "Try smaller numbers, or run this command, which can take more time and memory.",
    noCommand:
      "Try smaller numbers, or save the rules and run gunbai workbench rules.game on your own computer.",
  },
  ja: {
    line: (line: number) => `${line} 行目`,
    play: "そこに至る手順:",
    tooLarge: `この質問は、${IS_SITE ? "ウェブページ" : "ワークベンチ"}で解くには大きすぎます。`,
    unguarded: "引数が負になっています。着手に if を付け忘れていませんか。そうでなければ:",
    time: "時間の上限に達しました。",
    memory: "メモリーの上限に達しました。",
    command: "数を小さくするか、時間とメモリーをもっと使える次のコマンドを実行してください。",
    noCommand:
      "数を小さくするか、ルールを保存して、お使いのパソコンで gunbai workbench rules.game を実行してください。",
  },
});

interface Props {
  failure: Failure;
  /** That of the field at fault, to be quoted. */
  text?: string;
  /** Shows the place in the editor. */
  onPlace?: () => void;
}

export function FailureNotice({ failure, text, onPlace }: Props): VNode {
  const { message, hints, place, play, is_too_large, is_unguarded, limit, recipe } = failure;
  return (
    <div class={is_too_large ? "problem large" : "problem"}>
      {is_unguarded && <p class="verdict">{words().unguarded}</p>}
      {is_too_large && (
        <p class={is_unguarded ? undefined : "verdict"}>
          {words().tooLarge} {limit && words()[limit]}
        </p>
      )}
      <p>
        {place && onPlace && (
          <button type="button" class="line" onClick={onPlace}>
            {words().line(place.line)}
          </button>
        )}
        <Sentence text={message} />
      </p>
      {place && text && <Excerpt text={text} place={place} />}
      {hints.map((hint) => (
        <p key={hint} class="advice">
          <Sentence text={hint} />
        </p>
      ))}
      {play.length > 0 && (
        <p class="advice">
          {words().play} <code>{play.join(" → ")}</code>
        </p>
      )}
      {is_too_large && <p>{recipe ? words().command : words().noCommand}</p>}
      {is_too_large && recipe && <RecipeBox recipe={recipe} />}
    </div>
  );
}

function Excerpt({ text, place }: { text: string; place: Place }): VNode {
  const { from, to } = rangeOf(text, place);
  return (
    <code class="excerpt">
      {text
        .slice(Math.max(0, from - CONTEXT), from)
        .split("\n")
        .pop()}
      <mark>{text.slice(from, to) || " "}</mark>
      {text.slice(to, to + CONTEXT).split("\n")[0]}
    </code>
  );
}
