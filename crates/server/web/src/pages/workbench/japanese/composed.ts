/** The engine builds these from parts, so no one string of its source has them. */

export const COMPOSED: Record<string, string> = {
  "expected {}, found ``": "$1が必要ですが、$2 があります",
  "an int": "整数",
  "a bool": "真偽値",
  "a ratio": "分数",
  "a die": "ダイス",
  "a pool": "プール",
  "a list": "リスト",
  "a list[{}]": "list[$1] 型のリスト",
  "{} on line {}": "$2 行目の$1",
  "`` on line {}": "$2 行目の $1 ",
  "`` takes {} arguments, not {}": "$1 の引数は $3 個ではなく $2 個です",
  "`` takes 1 argument, not {}": "$1 の引数は $2 個ではなく 1 個です",
  "`` is written as in `` or ``": "$1 は $2 か $3 のように書きます",
  "``, or as a decision ``": "$1（選択なら $2）",
  "one cannot roll {} dice": "ダイスを $1 個は振れません",
  "one cannot keep {} dice": "ダイスを $1 個は残せません",
  "declare the variable as in ``": "変数を $1 のように宣言してください",
  "use `` to divide ints, or declare the variable as in ``":
    "整数の割り算には $1 を使うか、変数を $2 のように宣言してください",
  "the formula gives the Grundy value of {}": "式は、次の局面の Grundy 数を与えます: $1",
  "the formula gives the winner of {}": "式は、次の局面の勝敗を与えます: $1",
  "{} wherever {}": "$1（$2 の範囲）",
};
