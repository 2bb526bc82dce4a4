import { type Extension, Prec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/**
 * The editor closes a brace as it is opened, and steps over that one only while it is next to the
 * cursor. Whoever types a block line by line closes it when it has moved down a line.
 */
export const stepOverBrace: Extension = Prec.high(
  EditorView.inputHandler.of((view, from, to, typed) => {
    if (typed !== "}" || from !== to) return false;
    const text = view.state.doc.toString();
    const gap = /^ *\n *\}/.exec(text.slice(to))?.[0];
    if (!gap || text.split("{").length > text.split("}").length) return false;
    const line = view.state.doc.lineAt(from);
    const dropped = line.text.trim() === "" ? line.length + 1 : 0;
    view.dispatch({
      changes: { from: line.from, to: line.from + dropped },
      selection: { anchor: to + gap.length - dropped },
      userEvent: "input.type",
    });
    return true;
  }),
);
