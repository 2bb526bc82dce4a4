import { searchKey } from "../../common/result/search";

/** With the person's number after each name that could be taken for another's. */
export function numbered<Named extends { name: string; number: number }>(people: Named[]): Named[] {
  const keys = people.map(({ name }) => searchKey(name));
  return people.map((person, at) => {
    const isShared = keys.some((key, other) => other !== at && key === keys[at]);
    return isShared ? { ...person, name: `${person.name} #${person.number}` } : person;
  });
}
