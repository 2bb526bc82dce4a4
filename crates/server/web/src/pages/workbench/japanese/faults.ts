/** What goes wrong while rules read their input, or run. */

export const FAULTS: Record<string, string> = {
  "the size of `` is {}, which is negative": "$1 の大きさが負の数（$2）です",
  "this question reads no input called ``": "この質問は $1 という入力を読みません",
  "the input goes on after all that the game reads": "ゲームが読み終えた後にも、入力が続いています",
  "compare it with the game's `` lines; a count of test cases comes first only with --cases":
    "$1 の行と見比べてください。先頭にテストケースの数を置けるのは、コマンドの --cases だけです",
  "the input has no ``": "入力に $1 がありません",
  "the length of {}": "$1 の長さ",
  "the input ends before {}": "$1 を読む前に入力が終わっています",
  "the game's `` lines say what it reads": "何を読むかは $1 の行に書いてあります",
  "{} must be an int": "$1 は整数にしてください",
  "{} must be a ratio": "$1 は分数か小数にしてください",
  "{} does not fit in 64 bits": "$1 は 64 ビットに収まりません",
  "{} is negative": "$1 が負の数です",
  "white space separates the words; `` reads fractions, and `` any word":
    "語は空白で区切ります。分数は $1、任意の語は $2 で読めます",
  "`` reads its digits as a list": "$1 なら、各桁をリストとして読めます",
  "it is a count": "これは個数です",
  "write it as in 3, 0.35 or 2/5": "3、0.35、2/5 のように書きます",
  "`` of the negative number {}": "負の数 $2 の $1 は求められません",
  "`` of {}, which is below 1": "1 未満の数 $2 の $1 は求められません",
  "this `` comes after an offer, but a `` is the only way on":
    "この $1 の前に別の選択肢がありますが、$2 はほかの選択肢と並べられません",
  "to offer it too, write ``, or ``": "これも選択肢にするには、$1 か $2 と書きます",
  "this roll comes after an offer, and a player must not see it":
    "選択肢を示した後でダイスを振っています。プレイヤーはその出目を見られません",
  "roll before the first offer, or inside one, as in ``":
    "最初の選択肢より前か、$1 のように選択肢の中で振ってください",
  "nothing can be drawn: the range is empty": "範囲が空なので、何も引けません",
  "nothing can be drawn: there is no weight above 0": "正の重みがないので、何も引けません",
  "the slice {}..{} is out of range: the list's length is {}":
    "スライス $1..$2 が範囲外です。リストの長さは $3 です",
  "the index {} is out of range: the list's length is {}":
    "添字 $1 が範囲外です。リストの長さは $2 です",
  "this takes {} items, but the list's length is {}":
    "要素が $1 個必要ですが、リストの長さは $2 です",
  "an int to the negative power {}; write `` for a fraction":
    "整数の指数が負の数（$1）です。分数にするには $2 と書きます",
  "overflow: the fraction is longer than 2^20 bits":
    "オーバーフロー: 分数が 2^20 ビットを超えました",
  "overflow: the result does not fit in 64 bits": "オーバーフロー: 結果が 64 ビットに収まりません",
  "division by zero": "0 で割っています",
  "an empty list has no least or greatest item": "空のリストには、最小値も最大値もありません",
  "a shift by the negative count {}": "シフトの幅が負の数（$1）です",
  "this helper ended without a ``": "この補助関数は $1 せずに終わりました",
  "the probability {} is negative": "確率 $1 が負の数です",
  "the chances before `` add up to {}, which is over 1":
    "$1 より前の確率の合計が $2 で、1 を超えています",
  "the chances add up to {}, not 1": "確率の合計が 1 ではなく $1 です",
  "one position offers both decisions and chances; `` a state that holds the chances":
    "1 つの局面に選択と偶然の両方があります。偶然は別の state に分け、そこへ $1 してください",
  "the weight {} at index {} is negative": "添字 $2 の重み $1 が負の数です",
  "a die with these faces is ``": "この目を持つダイスは $1 です",
  "a die needs two sides or more to explode": "振り足すダイスには、面が 2 つ以上必要です",
  "exploding dice can nest at most {} deep": "振り足すダイスの入れ子は $1 段までです",
  "these rolls can come in over 3 million orders, and the list keeps each apart":
    "出目の並びが 300 万通りを超え、リストはそのすべてを区別します",
  "if the order does not matter, roll them together, as in ``":
    "順序が関係なければ、$1 のようにまとめて振ってください",
  "overflow: this die can explode without end, and the rules tell all its totals apart; cap it, as in ``":
    "オーバーフロー: このダイスは際限なく振り足され、ルールはその合計をすべて区別します。$1 のように上限を付けてください",
  "the number of rolls": "振る回数",
  "a die in a pool": "プールの中のダイス",
  "{} needs a highest face, and this one explodes":
    "$1には最大の目が必要ですが、これは振り足すダイスです",
  "cap it, as in ``; `` keeps from exploding dice without a cap":
    "$1 のように上限を付けてください。$2 なら、上限なしで振り足すダイスから選べます",
  "a die needs a face": "ダイスには目が 1 つ以上必要です",
  "this die has {} faces, and {} weights": "このダイスの目は $1 個ですが、重みは $2 個です",
  "one cannot roll a die of {} sides": "$1 面のダイスは振れません",
  "one cannot draw {} cards": "カードを $1 枚は引けません",
  "one cannot draw {} cards from a deck of {}": "$2 枚の山から $1 枚は引けません",
  "a deck cannot have {} cards of a kind": "同じ種類のカードを $1 枚にはできません",
  "a deck needs a card": "山にはカードが 1 枚以上必要です",
  "this pool has too many different dice": "このプールは、ダイスの種類が多すぎます",
  "roll dice that are alike as one pool, and the others in pools of their own":
    "同じダイスを 1 つのプールにし、ほかは別のプールで振ってください",
  "this pool can fall in over 3 million ways, which is too many to roll at once":
    "このプールの出方は 300 万通りを超え、一度には振れません",
  "go through it with ``, or roll a total such as `` or ``":
    "$1 で目ごとに調べるか、$2 や $3 のように合計を振ってください",
  "a pool has at most 1,000 dice or cards": "プールのダイスやカードは 1,000 個までです",
  "`` adds up more, and `` counts successes": "もっと多くの合計は $1、成功の数は $2 で求められます",
  "overflow: these dice have over 10 million totals, or weights of over 2^20 bits or 1 GiB in all":
    "オーバーフロー: 合計が 1,000 万通りを超えるか、重みが 2^20 ビットまたは全体で 1 GiB を超えます",
  "overflow: these dice would take over 2 billion steps to add up":
    "オーバーフロー: このダイスの合計には、20 億回を超える計算が必要です",
};
