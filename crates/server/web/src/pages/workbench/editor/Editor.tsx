import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { translated } from "../../../common/ui/language";
import type { Declared, Failure, Library } from "../protocol";
import { worded } from "../ui/Sentence";
import { stepOverBrace } from "./braces";
import { completion } from "./completion";
import "./editor.css";
import { ruleLanguage } from "./language";
import { rangeOf } from "./place";

const words = translated({
  en: { label: "Rules", empty: "Type some dice, such as 3d6, or the rules of a game", phrases: {} },
  ja: {
    label: "ルール",
    empty: "3d6 のようなダイスか、ゲームのルールを書いてください",
    phrases: {
      Find: "検索",
      Replace: "置換",
      next: "次へ",
      previous: "前へ",
      all: "すべて",
      "match case": "大文字と小文字を区別",
      regexp: "正規表現",
      "by word": "単語単位",
      replace: "置換",
      "replace all": "すべて置換",
      close: "閉じる",
      Completions: "入力候補",
      "Go to line": "行へ移動",
      go: "移動",
    },
  },
});

/** Marks a change that came from the page, and that the page need not be told of. */
const fromOutside = Annotation.define<boolean>();
const wording = new Compartment();

interface Props {
  text: string;
  library: Library;
  names: Declared[];
  /** One whose place is in the rules. */
  failure?: Failure;
  onChange: (text: string) => void;
  view: RefObject<EditorView | null>;
}

export function Editor(props: Props): VNode {
  const { text, failure, view } = props;
  const parent = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      extensions: extensions(() => latest.current),
      doc: latest.current.text,
    });
    view.current = editor;
    return () => editor.destroy();
  }, [view]);

  useLayoutEffect(() => {
    if (view.current) replaceText(view.current, text);
  }, [view, text]);

  const { label, empty, phrases } = words();
  useLayoutEffect(() => {
    const labels = [
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      placeholder(empty),
      EditorState.phrases.of(phrases),
    ];
    view.current?.dispatch({ effects: wording.reconfigure(labels) });
  }, [view, label, empty, phrases]);

  const message = worded(failure?.message ?? "");
  useLayoutEffect(() => {
    const editor = view.current;
    const marks = failure?.place
      ? [
          {
            ...rangeOf(latest.current.text, failure.place),
            severity: "error" as const,
            message,
          },
        ]
      : [];
    editor?.dispatch(setDiagnostics(editor.state, marks));
  }, [view, failure, message]);

  return <div class="editor" ref={parent} />;
}

function extensions(props: () => Props): Extension {
  return [
    wording.of([]),
    lineNumbers(),
    history(),
    drawSelection(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    stepOverBrace,
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSelectionMatches(),
    EditorView.lineWrapping,
    ruleLanguage(props().library),
    completion(props().library, () => props().names),
    // Tab does not indent, so that it still leads out of the editor.
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...searchKeymap,
      ...historyKeymap,
    ]),
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((one) => one.annotation(fromOutside)))
        props().onChange(state.doc.toString());
    }),
  ];
}

/** One step that can be undone. It replaces only what differs, so that the cursor keeps its place. */
function replaceText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head += 1;
  while (head + tail < shorter && old[old.length - 1 - tail] === text[text.length - 1 - tail])
    tail += 1;
  view.dispatch({
    changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) },
    annotations: [fromOutside.of(true), isolateHistory.of("full")],
    effects: EditorView.scrollIntoView(head),
  });
}
