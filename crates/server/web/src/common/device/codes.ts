/** Codes as people read and type them. */

const INVITATION_LENGTH = 12;

/** A code as the server made it, from one typed on any keyboard, or with O for 0 or I or L for 1. */
export function readCode(typed: string): string {
  return lettersAndDigits(typed).toUpperCase().replace(/O/g, "0").replace(/[IL]/g, "1");
}

/** A pass is a code, or else a longer secret that a phone made up, which must stay as it is. */
export function readPass(text: string): string {
  const pass = lettersAndDigits(text);
  return pass.length === INVITATION_LENGTH ? readCode(pass) : pass;
}

function lettersAndDigits(text: string): string {
  return text.normalize("NFKC").replace(/[^0-9a-z]/gi, "");
}

export function inFours(code: string): string {
  return code.replace(/.{4}(?=.)/g, "$& ");
}
