/** The cheat sheet's lines. Each line of dice runs as it stands, and a test holds them to that. */

export type Cheat = [code: string, english: string, japanese: string];

export const DICE_CHEATS: Cheat[] = [
  ["3d6 + 2", "Each line is one curve", "1 行が 1 本の曲線になります"],
  ["4d6kh3", "Keep the highest 3; kl keeps the lowest", "大きい 3 個を残す（kl は小さい方）"],
  ["4d6dl1", "Drop the lowest; dh drops the highest", "最小の 1 個を除く（dh は最大）"],
  ["2d6!", "Explode: roll again on the top face", "最大の目なら振り足す"],
  ["4dF", "Fate dice: −1, 0 or 1", "Fate ダイス（−1、0、1）"],
  ["2d20kh1 + 5 >= 15", "A test shows 1 or 0", "判定は、成功が 1、失敗が 0"],
  ["repeat(5, 1d10 >= 8)", "Count the successes", "成功の数を数える"],
  [
    "repeat(5, 1d10! // 10 + (1d9 >= 8))",
    "The same, and each 10 rolls again",
    "同じく、10 が出たら振り足す",
  ],
  ["max(1d8, 1d6)", "Also min, abs, *, // and %", "min、abs、*、//、% も使えます"],
  ["faces([1, 1, 2, 4])", "A die with your own faces", "好きな目のダイス"],
  [
    "repeat(2, faces(r for r in 1d6 if r != 1))",
    "2d6, rerolling every 1",
    "2d6 で、1 が出たら振り直す",
  ],
  [
    "let r = roll(1d20)\nif r == 20 { 4d6 } else { 2d6 }",
    "Look at a roll, and then decide",
    "出目を見て、次に振るものを決める",
  ],
  [
    "repeat(2, faces(if r >= 10 { 1d8 + 3 } else { 0 } for r in 1d20))",
    "Two attacks, each with its own d20",
    "2 回の攻撃。d20 は毎回振る",
  ],
  [
    "let hit = 1d8 + 3\nhit + hit",
    "Name dice; each mention rolls anew",
    "ダイスに名前を付ける。書くたびに振り直す",
  ],
  [
    "let r = roll(pool(3, 1d6))\nr[0] == r[1] or r[1] == r[2]",
    "Look at each die, lowest first",
    "ダイスの目を 1 個ずつ見る（小さい順）",
  ],
  ["0 in roll(cards(5, [4, 48]))", "An ace among five cards", "5 枚の中にエースがある"],
  ["param n = 3\nrepeat(n, 1d6)", "A param gets a slider", "param にはスライダーが付きます"],
  [
    "param n = 4\nhighest(3, n, 1d6)",
    "The highest 3 of n; also lowest",
    "n 個のうち大きい 3 個（lowest も）",
  ],
];

export const RULE_CHEATS: Cheat[] = [
  [
    "state heap(n) { … }",
    "A kind of position, and what it offers",
    "局面の種類と、そこでできること",
  ],
  ["start heap(10)", "Where play begins", "最初の局面"],
  [
    "if n > 0 { move heap(n - 1) }",
    "A move, and the turn passes. With none, you lose",
    "着手して手番を渡す。手がなければ負け",
  ],
  [
    "move heap(0)  # take all",
    "A short comment names the move in Play",
    "短いコメントは、対戦で手の名前になる",
  ],
  ["move heap(a) + heap(b)", "Split into a sum of games", "ゲームの和に分かれる"],
  ["choose heap(n - 1)", "A decision that keeps the turn", "手番を渡さない選択"],
  [
    "chance 1/6: heap(0)\nchance else: pass heap(n)",
    "Chances add up to 1; pass hands over the turn",
    "確率の合計は 1。pass で手番を渡す",
  ],
  ["let r = roll(2d6)", "Roll dice, and see the number", "ダイスを振って出目を得る"],
  ["goto heap(n - r)", "Go on, with no decision", "選択なしで次の局面へ"],
  [
    "win   lose   end",
    "The game is over, for the player to move",
    "手番の側の勝ち、負け、勝敗なしで終了",
  ],
  [
    "move heap(n - k) score k",
    "The mover scores by this move",
    "この手を選ぶと、手番の側が得点する",
  ],
  ["score 1", "The mover scores, whatever comes next", "次に何が起きても、手番の側が得点する"],
  ['outcome "critical"', "End with a named result", "結果に名前を付けて終了"],
  ["param goal = 100", "A constant with a slider", "スライダーの付く定数"],
  ["input n, a[n]", "Read numbers, as in a contest", "競プロの形式で入力を読む"],
  [
    "for k in 1..=n { … }",
    "1..n leaves out n. Also if, else, while",
    "1..n は n を含まない。if、else、while も",
  ],
  ["fn twice(x) { return 2 * x }", "A helper", "補助関数"],
  [
    "[x * x for x in xs if x > 0]",
    "Lists, with len, sum, sort and xs[a..b]",
    "リスト。len、sum、sort、xs[a..b] など",
  ],
  ["7 / 2   7 // 2   2 ** 7", "An exact fraction, rounded down, a power", "分数、切り捨て、累乗"],
];
