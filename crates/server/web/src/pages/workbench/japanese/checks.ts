/** What the checker says of rules that it can parse. */

export const CHECKS: Record<string, string> = {
  "over {} variables are in scope": "有効な変数が $1 個を超えています",
  "this takes a list apart, but the value is {}": "リストを分解しようとしていますが、値は$1です",
  "lists can nest at most {} deep": "リストの入れ子は $1 段までです",
  "expected a list, found {}": "リストが必要ですが、$1があります",
  "expected a list of numbers, found {}": "数のリストが必要ですが、$1があります",
  "expected a list of dice, found {}": "ダイスのリストが必要ですが、$1があります",
  "expected a die, found {}": "ダイスが必要ですが、$1があります",
  "`` gives the faces of three dice, as a list": "$1 なら、3 個のダイスの目がリストで得られます",
  "an argument is an int unless it is annotated, as in ``":
    "引数は、$1 のように型を書かないかぎり整数です",
  "`` gives an exact fraction; `` divides ints, rounding down":
    "$1 の結果は分数です。整数の割り算（切り捨て）は $2 です",
  "roll the dice and then compare, as in ``; {}": "$1 のように、振ってから比べてください。$2",
  "a pool is written ``, or ``": "プールは $1 か $2 と書きます",
  "a die's faces are whole numbers: half again is ``":
    "ダイスの目は整数です。1.5 倍は $1 と書きます",
  "a die's faces are whole numbers: `` divides, rounding down":
    "ダイスの目は整数です。割り算（切り捨て）は $1 です",
  "`` rolls it, in a state": "state の中で $1 と書くと振れます",
  "compare it, as in ``": "$1 のように比較してください",
  "an item is ``, and one character is written 'A'": "要素は $1、1 文字は 'A' と書きます",
  "`` is a state, and a position is not a value": "$1 は state です。局面は値として使えません",
  "a position stands after ``, ``, ``, `` or ``": "局面は $1、$2、$3、$4、$5 の後に書きます",
  "a call is not a statement": "呼び出しだけでは文になりません",
  "it only computes a value; keep that, as in ``":
    "値を計算するだけです。$1 のように受け取ってください",
  "to go on to a position, write {}": "次の局面へ進むには $1 と書きます",
  "to go to a position, write {}": "局面へ進むには $1 と書きます",
  "to go to a position, write {} if the turn passes, or {} if the same player goes on":
    "局面へ進むには、手番を渡すなら $1、同じ人が続けるなら $2 と書きます",
  "there is no function ``": "$1 という関数はありません",
  "a range is written ``, or `` to include ``": "範囲は $1 と書きます。$3 も含めるなら $2 です",
  "count as in ``, or for dice ``": "数えるには $1、ダイスなら $2 のように書きます",
  "rules cannot print; to see a value, ask about a position that holds it":
    "ルールから出力はできません。値を見るには、その値を持つ局面について質問してください",
  "to take it, `` must declare ``": "受け取るには、$1 で $2 と宣言してください",
  "`` divides ints; a helper takes a fraction if it declares ``":
    "整数の割り算は $1 です。補助関数が分数を受け取るには $2 と宣言します",
  "`` takes {}": "$1 の引数は $2です",
  "1 argument": "1 個",
  "2 arguments": "2 個",
  "`` adds numbers; `` counts": "$1 は数を足します。数えるなら $2 です",
  "this takes two values, or one list": "値を 2 つ、またはリストを 1 つ渡します",
  "it is declared as ``": "宣言は $1 です",
  "there is already a ``": "$1 はすでにあります",
  "the type of `` depends on itself": "$1 の型が、それ自身に依存しています",
  "`` is declared twice": "$1 が 2 回宣言されています",
  "a file can declare at most {} names": "宣言できる名前は $1 個までです",
  "a state can have at most {} arguments": "state の引数は $1 個までです",
  "gather them in a list": "リストにまとめてください",
  "a state's argument must be an int or a list of ints, not {}":
    "state の引数は、整数か整数のリストです。$1は使えません",
  "write `` if the items are equally likely values, or `` to draw an index in proportion to its item":
    "要素が等確率の目なら $1、要素に比例した確率で添字を引くなら $2 と書きます",
  "a die that depends on a roll is written as in ``":
    "出目によって変わるダイスは $1 のように書きます",
  "a die of 6 sides is ``, or ``": "6 面のダイスは $1 か $2 です",
  "`` gives a pool's faces, and `` goes through them":
    "$1 でプールの目が得られ、$2 で目ごとに調べられます",
  "this needs numbers, and is {}": "数が必要ですが、これは$1です",
  "roll the dice first, with ``": "先に $1 でダイスを振ってください",
  "`` is written as in ``": "$1 は $2 のように書きます",
  "this would be rolled once, and not for each die":
    "これは 1 回しか振られず、ダイスごとには振られません",
  "count successes as in ``; {}": "成功の数は $1 のように数えます。$2",
  "only a plain die can explode": "振り足せるのは、普通のダイスだけです",
  "`` gives a list of weights, and arithmetic on those does not add up rolls":
    "$1 は重みのリストです。それを計算しても、出目の合計にはなりません",
  "write the dice as in ``": "ダイスは $1 のように書いてください",
  "a list of ints here could hold faces, or weights": "この整数のリストは、目とも重みとも読めます",
  "this operator does not work on dice": "この演算子はダイスには使えません",
  "to test one roll twice, write ``; of two separate rolls, `` is both and `` is either":
    "同じ出目を 2 回判定するには $1 と書きます。別々に振るなら、$2 が「両方」、$3 が「どちらか」です",
  "`` gives a face, and a count for each pool": "$1 は、目と、プールごとの個数を返します",
  "a helper can take the number that was rolled, or return a die for a state to roll":
    "補助関数は、出目を受け取るか、state で振るダイスを返せます",
  "leave out ``: dice can be added and compared as they are":
    "$1 を省いてください。ダイスはそのまま足したり比べたりできます",
  "start from a state that rolls, and then says ``":
    "ダイスを振ってから $1 する state を、最初の局面にしてください",
  "dice are rolled only in a state": "ダイスを振れるのは state の中だけです",
  "`` ends the game, and is not a value": "$1 はゲームを終えるもので、値ではありません",
  "it is a statement, or stands after `` or `` in place of a position":
    "文として書くか、$1 や $2 の後に局面の代わりに書きます",
  "a range is not a value": "範囲は値ではありません",
  "`` makes a list, and in a table a range is a whole argument, or an item of its list":
    "リストにするには $1 と書きます。表では、引数全体か、リストの要素を範囲にします",
  "nothing is called `` here": "ここには $1 という名前がありません",
  "it takes brackets: ``": "$1 のように、かっこが必要です",
  "`` must be declared above this": "$1 は、これより上で宣言してください",
  "this range needs both its ends": "この範囲には両端が必要です",
  "`` calls a helper that needs ``, which does not stand above it":
    "$1 が呼ぶ補助関数には $2 が必要ですが、それが上にありません",
  "`` joins lists of one type: one item is ``, and an empty list of lists is ``":
    "$1 は同じ型のリストをつなぎます。要素 1 つは $2、空の二重リストは $3 です",
  "comparisons of dice cannot be chained": "ダイスの比較は、つなげて書けません",
  "in a state, roll first: ``; or compare once, as in ``":
    "state の中なら $1 のように先に振ります。または $2 のように 1 回で比べます",
  "a sum of games can stand only after `` or ``": "ゲームの和を書けるのは、$1 か $2 の後だけです",
  "a move cannot be an ending": "着手をそのまま終局にはできません",
  "write ``, or move to a state that says it": "$1 と書くか、そう書いてある state へ進んでください",
  "this is not a sum of games": "これはゲームの和ではありません",
  "a table is of one state": "表にできる state は 1 つです",
  "give ranges for arguments, as in ``": "$1 のように、引数に範囲を書いてください",
  "there is no state ``": "$1 という state はありません",
  "expected a position": "局面が必要です",
  "a position is written as in ``": "局面は $1 のように書きます",
  "`` has a range already": "$1 にはすでに範囲があります",
  "a table has at most {} ranges": "表の範囲は $1 個までです",
  "`` is a list": "$1 はリストです",
  "its items can be ranges, as in ``": "$1 のように、要素を範囲にできます",
  "this helper has no ``": "この補助関数には $1 がありません",
  "this is not inside a loop": "ループの外では使えません",
  "a block in an expression only computes its value": "式の中のブロックは、値を計算するだけです",
  "a state returns nothing: it offers moves, or ends in ``, `` or ``":
    "state は値を返しません。着手を示すか、$1、$2、$3 で終わります",
  "this belongs in a state; a helper only computes a value":
    "これは state の中に書きます。補助関数は値を計算するだけです",
  "this assigns {} values to {} places": "$1 個の値を $2 か所に代入しようとしています",
  "a block in an expression can change only its own variables":
    "式の中のブロックが変更できるのは、その中の変数だけです",
  "`` makes a copy that can change": "$1 と書くと、変更できるコピーになります",
  "`` is a constant": "$1 は定数です",
  "a new variable is written ``": "新しい変数は $1 と書きます",
  "only a variable, or an item of one, can be assigned": "代入できるのは、変数かその要素だけです",
  "a move to a sum of games cannot roll dice": "ゲームの和への着手では、ダイスを振れません",
  "`` has over {} rolls and outcomes": "$1 の roll と outcome が $2 個を超えています",
  "put them in a loop, or move some to another state":
    "ループにするか、一部を別の state に移してください",
  "the file has no ``, and no position was given": "$1 がなく、局面も指定されていません",
  "add a line such as ``, or name a position after the game":
    "$1 のような行を加えるか、局面を指定してください",
  "this is over the limit of 1 MiB": "上限の 1 MiB を超えています",
  "large data can be read with ``": "大きなデータは $1 で読めます",
  "a param has one value; a table can sweep several":
    "param の値は 1 つです。複数の値は「値を動かす」で試せます",
  "it has no params": "param がありません",
  "its params are: {}": "param は次のとおりです: $1",
  "the game has no param ``": "$1 という param はありません",
  "a name in dice needs a value, as in ``": "ダイスの中の名前には、$1 のように値が必要です",
  "`` is too large to compile": "$1 は大きすぎてコンパイルできません",
  "keep repeated cases in a list and loop over it, or move some into helpers":
    "繰り返しはリストとループにするか、一部を補助関数に移してください",
};
