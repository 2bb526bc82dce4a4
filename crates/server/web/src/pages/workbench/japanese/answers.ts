/** What the solvers and the workbench say of a question, or of its answer. */

export const ANSWERS: Record<string, string> = {
  "a chart has at most {} curves": "グラフの曲線は $1 本までです",
  "there can be at most {} lines of dice": "ダイスは $1 行までです",
  "the page shows at most 100,000 totals": "ページに表示できる合計は 100,000 通りまでです",
  "the page shows at most 260,000 cells": "ページに表示できるのは 260,000 マスまでです",
  "the fractions are too long for the page": "分数が長すぎて、ページに表示できません",
  "exact fractions take longer here, so these are decimals":
    "厳密な分数には時間がかかるので、小数で示しています",
  "every decision is the best one for the mean": "選択はすべて、平均が最善になるものです",
  "another strategy with the same mean spreads it differently":
    "平均が同じでも、分布の違う戦略があります",
  "the decisions are the best only within the positions that were explored":
    "選択が最善なのは、探索した局面の範囲内だけです",
  "who wins often has a simpler formula: choose Winner as the quantity":
    "勝敗だけなら、式がもっと簡単になることがよくあります。求める値を勝敗にしてみてください",
  "the game has draws, so false means a loss or a draw":
    "引き分けがあるゲームなので、false は負けか引き分けを表します",
  "at {} it should give {}, but {}": "$1 では $2 になるはずですが、$3",
  "gives {}": "$1 になります",
  "fails: {}": "計算できません: $1",
  "a condition must be true just where the player to move wins":
    "条件は、手番の側が勝つ局面でだけ true になる必要があります",
  "give a position with ranges in it, such as ``": "$1 のように、範囲を含む局面を指定してください",
  "a formula needs ranges for its arguments, as in ``":
    "式を求めるには、$1 のように引数の範囲が必要です",
  "there are only winners here, so the formula must be a condition, such as ``":
    "ここには勝敗しかないので、式は $1 のような条件にしてください",
  "the number of a move is a whole number from 0": "手の番号は 0 以上の整数です",
  "there is no move number {} here": "ここには $1 番の手がありません",
  "the game was over before the last move": "最後の手より前にゲームが終わっています",
  "the ranges are empty": "範囲が空です",
  "the ranges are empty, so there is nothing to test": "範囲が空なので、調べる局面がありません",
  "there is no Grundy value, because of {}": "$1があるため、Grundy 数はありません",
  "misère play": "逆形のルール",
  "a cycle through the move": "循環する着手",
  "a sum": "ゲームの和",
  "the position is too large to search, so this follows from a formula that is proved for {}":
    "局面が大きすぎて探索できないので、$1 について証明した式から求めました",
  "`` has 66 sides; for two dice read as digits, write ``":
    "$1 は 66 面のダイスです。2 個の目を十の位と一の位にするなら $2 と書きます",
  "`` leaves out its end; `` has it": "$1 は終わりの値を含みません。含めるなら $2 です",
  "`` is swept, but no line uses it": "$1 を動かしていますが、どの行も使っていません",
  "`` is swept twice": "動かす値に $1 が 2 回あります",
  "`` is xor here; a power is written ``": "$1 は xor です。累乗は $2 と書きます",
  "the `` on line {} counts whichever move is made; to score one move, write `` on one line":
    "$2 行目の $1 は、どの手を選んでも得点になります。1 つの手だけに付けるには、$3 と 1 行に書きます",
  "`` tests the total; to count the dice that succeed, write ``":
    "$1 は合計を判定します。成功したダイスを数えるには $2 と書きます",
  "each mention of `` is rolled anew; for one roll, write ``":
    "$1 は書くたびに振り直されます。1 回だけ振るには $2 と書きます",
  "each `` is a roll of its own; to test one roll twice, write it as in ``":
    "$1 はそれぞれ別に振られます。同じ出目を 2 回判定するには $2 のように書きます",
  "`` rests on one roll, which all its uses share; for a new roll each time, write the die as in ``":
    "$1 は 1 回の出目で決まり、どこで使っても同じ値です。毎回振り直すには $2 のように書きます",
  "play reaches `` and no end is in sight; does a move lack its ``?":
    "$1 まで進んでも終わりが見えません。着手に $2 を付け忘れていませんか",
  "the solver has stopped, perhaps for lack of memory":
    "ソルバーが停止しました。メモリー不足かもしれません",
  "there was no answer within {}": "$1 以内に答えが出ませんでした",
  "this needs over {} MiB of memory": "$1 MiB を超えるメモリーが必要です",
  "the limit on positions was reached": "局面の数が上限に達しました",
  "the limit on memory was reached": "メモリーが上限に達しました",
  "the limit on time was reached": "時間が上限に達しました",
  "if the game's positions never run out, ask for decimals":
    "局面が無限にあるゲームなら、小数で求めてください",
  "if the game's positions never run out, cap them in the rules":
    "局面が無限にあるゲームなら、ルールで上限を付けてください",
  "if the game's positions never run out, cap them in the rules, or give the command --cut 1e-12 for an estimate":
    "局面が無限にあるゲームなら、ルールで上限を付けるか、コマンドに --cut 1e-12 を付けて推定してください",
  "an exact fraction is the slowest answer; ask for decimals":
    "厳密な分数は最も時間がかかります。小数で求めてください",
  "write `` for the highest three, `` for the lowest, `` to explode, and `` to count":
    "大きい 3 個は $1、最小の 1 個は $2、振り足しは $3、個数は $4 と書きます",
  "dice with your own faces are written ``": "好きな目のダイスは $1 と書きます",
  "to count the dice that succeed, write ``": "成功したダイスを数えるには $1 と書きます",
  "a percentile test is written ``": "パーセンテージの判定は $1 と書きます",
  "to roll each 1 again, write ``; to do that only once, ``":
    "1 の目を振り直すには $1、振り直しが 1 回だけなら $2 と書きます",
  "a remark follows a ``, as in ``": "メモは $2 のように、$1 の後に書きます",
  "`` has a value already; give this another name":
    "$1 にはすでに値があります。別の名前を付けてください",
  "write some dice, such as ``, or a game with a ``":
    "$1 のようなダイスか、$2 のあるゲームを書いてください",
  "decisions tie for the best odds, and the mean depends on which is taken; this is for one way":
    "勝率が最善の選択が複数あり、どれを選ぶかで平均が変わります。これはその一例です",
  "there is no state ``; the states are: {}":
    "$1 という state はありません。state は次のとおりです: $2",
  "ask for its ``, or what to ``": "勝率（$1）か期待値（$2）を求めてください",
  "only a game without chance can be solved as a sum":
    "和として解けるのは、偶然のないゲームだけです",
  "the bounds hold, but are wider than was asked": "範囲は正しいものの、指定より広くなっています",
  "the bounds have stopped closing, since play can go on to ever larger positions":
    "局面がいくらでも大きくなるため、範囲がこれ以上狭まりません",
  "endless play is no win, so if play does drift away for ever, the lower bound is the answer; cap the positions in the rules, or set a limit on positions to search that far":
    "終わらないプレイは勝ちではないので、際限なく遠ざかるなら下限が答えです。ルールで局面に上限を付けるか、探索する局面の数を指定してください",
  "an expectation can be per state, for the long run, or given an ending, for the plays that have it":
    "期待値は、長期の平均として state ごとに求めるか、終わり方を条件にして求められます",
  "the position is out of reach; with a time limit, the search goes on until then":
    "この局面は遠すぎます。制限時間を指定すると、そこまで探索を続けます",
  "a sum in misère play does not follow from its parts; write it as one state that has all the heaps":
    "逆形の和は、部分からは求められません。すべての山を持つ 1 つの state にしてください",
  "the winner is proved, but the moves are too many or too hard to list":
    "勝敗は証明できましたが、手は多すぎるか難しすぎて列挙できません",
  "scores play no part in who wins; `` gives the total with best play":
    "得点は勝敗に関係しません。最善を尽くしたときの得点は $1 で求められます",
  "the rules never say ``, so the odds are 0; a position with no way on is lost":
    "ルールに $1 がないので、勝率は 0 です。先に進めない局面は負けになります",
  "the game reads input, and none was given": "このゲームは入力を読みますが、入力がありません",
  "with {}": "$1 のとき",
  "a sum of games, or ``, has no odds or expectation":
    "ゲームの和や $1 には、勝率も期待値もありません",
  "the expectation is not defined: {}": "期待値が定まりません: $1",
  "there is no long run: {}": "長期の平均はありません: $1",
  "the total has no distribution, since play can go on scoring for ever":
    "得点がいつまでも続きうるので、合計の分布はありません",
  "the answer is infinite, so it has no value modulo {}":
    "答えが無限大なので、$1 を法とする値はありません",
  "the answer's denominator is a multiple of {}, so it has no value modulo {}":
    "答えの分母が $1 の倍数なので、$2 を法とする値はありません",
  "the two players can go on for ever, and on that loop their scores cancel out, or chance decides who gains without end":
    "2 人がいつまでも続けられ、その間の得点は相殺されるか、どちらが際限なく得をするかが偶然で決まります",
  "with best play the two players go on for ever without scoring":
    "最善を尽くすと、2 人は得点しないまま、いつまでも続けます",
  "no way of playing is sure to end, and some scores are negative":
    "確実に終わる指し方がなく、負の得点もあります",
  "no way of playing is sure to end, and play can go on for ever without scoring":
    "確実に終わる指し方がなく、得点しないまま、いつまでも続きえます",
  "play can end, however it is played": "どう指しても、ゲームが終わることがあります",
  "play is not sure to keep coming back to that state": "その state に戻り続けるとはかぎりません",
  "both players have decisions, and only one player's best rate can be found":
    "両者に選択がありますが、最善の平均を求められるのは 1 人の場合だけです",
  "write it as in ``, `` or ``": "$1、$2、$3 のように書きます",
  "`` is not a number; {}": "$1 は数ではありません。$2",
  "a quote in the sweep is not closed": "動かす値の引用符が閉じていません",
  "a sweep lists at most 1,000 values; a range can have more":
    "動かす値として並べられるのは 1,000 個までです。範囲ならもっと増やせます",
  "a sweep has at most 100,000 values, and this has {}":
    "動かす値は 100,000 個までですが、$1 個あります",
  "a range of fractions needs its step, as in ``": "分数の範囲には、$1 のように刻みが必要です",
  "the step of a sweep cannot be 0": "動かす値の刻みは 0 にできません",
  "the sweep's range is empty": "動かす値の範囲が空です",
  "no formula was found": "式は見つかりませんでした",
  "`` fits the smaller positions, but fails at {}.":
    "$1 は小さい局面には合いますが、$2 で外れます。",
  "The values follow a pattern that can be proved, so `` and `` work at any size.":
    "値には証明できる規則があるので、$1 と $2 はどんな大きさでも使えます。",
  "the game repeats with the period {} from {} = {}, and so does the formula; they agree below {} = {}":
    "ゲームも式も $2 = $3 から周期 $1 で繰り返し、$4 = $5 より手前で一致します",
  "the proof would take too many steps": "証明には手数がかかりすぎます",
  "line {} has arithmetic that the prover cannot decide":
    "$1 行目に、証明器では判定できない計算があります",
  "the formula has arithmetic that the prover cannot decide":
    "式に、証明器では判定できない計算があります",
  "the pattern of the small positions breaks at {}": "小さい局面の規則が $1 で崩れます",
  "no simple bounds hold for all the positions that play reaches":
    "到達するすべての局面に当てはまる、簡単な範囲がありません",
  "the measure of {} is {}": "$1 の尺度は $2 です",
  "the measure of {} is ({}), compared in that order": "$1 の尺度は ($2) で、この順に比べます",
  "every move stays among those positions and lowers the measure, so play ends":
    "どの手もその範囲にとどまり、尺度を減らすので、ゲームは終わります",
  "no move keeps the Grundy value, and every smaller value is reached":
    "Grundy 数を保つ手はなく、それより小さい値にはすべて到達できます",
  "each position has the best result that its moves offer":
    "どの局面の結果も、その手から得られる最善の結果と一致します",
};
