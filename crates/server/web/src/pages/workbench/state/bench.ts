/** Decides what the page opens on, saves the work as it changes, and follows the named file. */

import type { Engine } from "../engine/engine";
import type { NamedGame } from "../engine/native";
import { LinkError, readLink } from "../link";
import type { Library } from "../protocol";
import { type Draft, drafts, newDraftId, reloadedDraft, saveDraft } from "./drafts";
import { Session } from "./session";
import { newWork, type Work, withLineFeeds, withSource } from "./work";

export class Bench {
  readonly session: Session;
  /** Why the link that opened the page could not be read. */
  linkError?: LinkError;
  game?: NamedGame;
  private draftId: string;
  private saved?: Work;

  constructor(
    engine: Engine,
    readonly library: Library,
    game: NamedGame | undefined,
    private readonly onChange: () => void,
  ) {
    this.game = game && { ...game, text: withLineFeeds(game.text) };
    const { id = newDraftId(), work } = reloadedDraft() ?? this.firstWork();
    this.draftId = id;
    const fileOf = (rules: string): string | null =>
      rules === this.game?.text ? this.game.path : null;
    const saveAndShow = (): void => {
      this.save();
      onChange();
    };
    this.session = new Session(engine, work, saveAndShow, fileOf);
  }

  private firstWork(): Pick<Draft, "work"> & Partial<Draft> {
    try {
      const work = readLink(location.hash);
      if (work) return { work };
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      this.linkError = error;
    }
    if (this.game) return { work: newWork({ rules: this.game.text }) };
    return drafts()[0] ?? { work: newWork(this.library.examples[0]?.program ?? {}) };
  }

  private save(): void {
    const { work } = this.session.state;
    if (work === this.saved) return;
    const { rules, input } = work.source;
    const before = (this.saved ?? work).source;
    const isWritten =
      input !== before.input || (rules !== before.rules && rules !== this.game?.text);
    saveDraft(this.draftId, work, isWritten);
    this.saved = work;
  }

  /** The change is made to the work as it is now, which may be newer than what is drawn. */
  readonly edit = (change: (work: Work) => Work): void => {
    this.session.edit(change(this.session.state.work));
  };

  open(work: Work, id = newDraftId()): void {
    this.draftId = id;
    this.saved = undefined;
    this.linkError = undefined;
    this.session.open(work);
  }

  /** The question stays as it is. What the user had typed in the page stays among the drafts. */
  showGame(game: NamedGame): void {
    const rules = withLineFeeds(game.text);
    this.game = { ...game, text: rules };
    this.draftId = newDraftId();
    this.edit((work) => withSource(work, { rules }));
  }

  dismissLinkError(): void {
    this.linkError = undefined;
    this.onChange();
  }
}
