import type { Declared } from "../protocol";

/** Each argument of a position such as `turn(3, [1, 2])` with its name, or none if it has another form. */
export function namedArguments(position: string, names: Declared[]): [string, string][] {
  const [, state, list = ""] = /^([^(]+)\(([^()"]*)\)$/.exec(position) ?? [];
  const declared = names.find(({ name, is_state }) => is_state && name === state)?.arguments;
  const values = list.match(/\[[^\]]*\]|[^,\s]+/g) ?? [];
  if (declared?.length !== values.length) return [];
  return declared.map((name, at) => [name, values[at] ?? ""]);
}
