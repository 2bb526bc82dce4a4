import type { VNode } from "preact";
import { counted, grouped, translated } from "../../../common/ui/language";
import type { Finding, Status } from "../protocol";
import { CodeBox } from "../ui/CodeBox";
import { Sentence } from "../ui/Sentence";

const words = translated({
  en: {
    statuses: {
      proved: "Proved",
      guessed: "Not proved",
      refuted: "Refuted",
      not_found: "No formula was found",
    } satisfies Record<Status, string>,
    condition: "The player to move wins exactly when",
    grundy: "The Grundy value is",
    where: "It holds wherever",
    tested: (count: number) => `Tested on ${counted(count, "solved position")}.`,
    guess: "It agrees with all of them, but may fail beyond them.",
    reasons: {
      proved: "The proof",
      guessed: "Why there is no proof",
      refuted: "Where it fails",
      not_found: "What was seen",
    },
    code: "The formula as code",
  },
  ja: {
    statuses: {
      proved: "証明済み",
      guessed: "未証明",
      refuted: "反例あり",
      not_found: "公式は見つかりませんでした",
    },
    condition: "手番の側が勝つ条件",
    grundy: "Grundy 数の式",
    where: "成り立つ範囲:",
    tested: (count: number) => `解いた ${grouped(count)} 局面で確かめました。`,
    guess: "すべて一致しますが、その先でも成り立つとは限りません。",
    reasons: {
      proved: "証明",
      guessed: "証明できない理由",
      refuted: "反例",
      not_found: "分かったこと",
    },
    code: "公式のコード",
  },
});

export function FormulaView({
  finding: { pattern, status, formula, tested, domain, reasons },
}: {
  finding: Finding;
}): VNode {
  const versions = Object.entries({
    Python: formula?.python,
    "C++": formula?.cpp,
    gunbai: formula?.game,
  }).flatMap(([name, code]) => (code ? [{ name, code }] : []));
  return (
    <>
      <div class="headline">
        <p class="row">
          <code class="position">{pattern}</code>
          {formula && <span class={`badge ${status}`}>{words().statuses[status]}</span>}
        </p>
        {formula ? (
          <>
            <p>{formula.is_condition ? words().condition : words().grundy}</p>
            <code class={`formula ${status}`}>{formula.game}</code>
          </>
        ) : (
          <p class="big">{words().statuses[status]}</p>
        )}
        <p class="hint">
          {domain.length > 0 && (
            <>
              {words().where} <code>{domain.join(", ")}</code> ·{" "}
            </>
          )}
          {tested > 0 && words().tested(tested)} {status === "guessed" && words().guess}
        </p>
      </div>
      {reasons.length > 0 && (
        <div>
          <h3>{words().reasons[status]}</h3>
          <ul class="reasons">
            {reasons.map((reason, at) => (
              <li key={at}>
                <Sentence text={reason} />
              </li>
            ))}
          </ul>
        </div>
      )}
      {versions.length > 1 && <CodeBox label={words().code} versions={versions} />}
    </>
  );
}
