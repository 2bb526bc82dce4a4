import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { findDraw } from "../api/routes";
import { pageOfDraw } from "../device/address";
import { translated } from "../ui/language";
import { Fan, showPage, Title } from "../ui/page";
import { errorText } from "../ui/problems";
import "./home.css";

const words = translated({
  en: {
    title: "One throw ranks everyone",
    code: "Code on the big screen",
    join: "Join",
    short: "The code has 8 digits.",
    links: {
      host: ["Host a draw", "Everyone throws from their phone."],
      table: ["Play at one table", "Pass one screen round, and see the league."],
      verify: ["Verify a draw", "Recompute a result from its transcript."],
    },
  },
  ja: {
    title: "一回のじゃんけんで、全員の順位を",
    code: "会場の画面に出ている参加コード",
    join: "参加する",
    short: "参加コードは8桁の数字です。",
    links: {
      host: ["抽選を主催する", "全員がスマホから手を出します。"],
      table: ["1台で遊ぶ", "画面を回して手を選び、星取表を見ます。"],
      verify: ["抽選を検証する", "記録から結果を計算し直します。"],
    },
  },
});

function Home(): VNode {
  const [typed, setTyped] = useState("");
  const [complaint, setComplaint] = useState<{ text(): string }>();
  const join = (event: Event): void => {
    event.preventDefault();
    const code = typed.normalize("NFKC").replace(/\D/g, "");
    if (code.length !== 8) {
      setComplaint({ text: () => words().short });
      return;
    }
    findDraw(code).then(
      ({ id }) => location.assign(pageOfDraw("play", id)),
      (error: unknown) => setComplaint({ text: () => errorText(error) }),
    );
  };
  return (
    <main class="sheet stack home">
      <Fan />
      <Title text={words().title} />
      <form class="card" onSubmit={join}>
        <label class="label" for="code">
          {words().code}
        </label>
        <input
          id="code"
          inputmode="numeric"
          autocomplete="off"
          placeholder="0000 0000"
          value={typed}
          aria-describedby="code-complaint"
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <p id="code-complaint" class="complaint" role="alert">
          {complaint?.text()}
        </p>
        <button type="submit" class="primary">
          {words().join}
        </button>
      </form>
      <nav>
        {Object.entries(words().links).map(([page, [name, line]]) => (
          <a key={page} href={page}>
            <strong>{name}</strong> <span class="hint">{line}</span>
          </a>
        ))}
      </nav>
    </main>
  );
}

showPage(Home);
