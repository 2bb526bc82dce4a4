/** The static site's front page. It leads each kind of visitor to what they can use at once. */

import type { ComponentChildren, VNode } from "preact";
import ceremonyJa from "../../../../../docs/pictures/ceremony.ja.jpg";
import ceremonyEn from "../../../../../docs/pictures/ceremony.jpg";
import jankenJa from "../../../../../docs/pictures/janken.ja.jpg";
import jankenEn from "../../../../../docs/pictures/janken.jpg";
import workbenchJa from "../../../../../docs/pictures/workbench.ja.jpg";
import workbenchEn from "../../../../../docs/pictures/workbench.jpg";
import { language, translated } from "../../src/common/ui/language";
import { Fan, showPage, Title } from "../../src/common/ui/page";
import { DiceEmblem, TableEmblem, WheelEmblem } from "./Emblems";
import { words } from "./words";
import "../manual/code.css";
import "./front.css";

/** The README's examples, as HTML. The build defines this and the next. */
declare const EXAMPLES: Record<"halve" | "sixes", { en: string; ja: string }>;
/** Fragments of links to the workbench. */
declare const QUESTIONS: Record<"dice" | "table", string>;

const pictures = translated({
  en: { ceremony: ceremonyEn, janken: jankenEn, workbench: workbenchEn },
  ja: { ceremony: ceremonyJa, janken: jankenJa, workbench: workbenchJa },
});

function manual(page: string): string {
  return `manual/${page}${language() === "ja" ? ".ja" : ""}.html`;
}

interface DoorProps {
  href: string;
  says: { reader: string; question: string; answer: string; action: string };
  children: ComponentChildren;
}

function Door({ href, says, children }: DoorProps): VNode {
  return (
    <a class="door" href={href}>
      {children}
      <span class="reader">{says.reader}</span>
      <strong>{says.question}</strong>
      <span class="answer">{says.answer}</span>
      <span class="button primary">{says.action}</span>
    </a>
  );
}

interface FeatureProps {
  says: { heading: string; text: string };
  shown: VNode;
  /** The links under the text. */
  children: ComponentChildren;
}

function Feature({ says, shown, children }: FeatureProps): VNode {
  return (
    <section class="feature">
      <div class="stack">
        <h2>{says.heading}</h2>
        <p>{says.text}</p>
        <p class="row">{children}</p>
      </div>
      {shown}
    </section>
  );
}

function Sample({ name }: { name: keyof typeof EXAMPLES }): VNode {
  return <div class="example" dangerouslySetInnerHTML={{ __html: EXAMPLES[name][language()] }} />;
}

function Features(): VNode {
  const { janken, draws, workbench, solving, chance } = words();
  return (
    <div class="features">
      <Feature says={janken} shown={<img src={pictures().janken} alt={janken.picture} />}>
        <a class="button" href="janken.html">
          {janken.play}
        </a>
        <a href={manual("hosting")}>{janken.guide}</a>
      </Feature>
      <Feature says={draws} shown={<img src={pictures().ceremony} alt={draws.picture} />}>
        <a class="button" href="verify.html">
          {draws.verify}
        </a>
        <a href={manual("hosting")}>{draws.guide}</a>
      </Feature>
      <Feature says={workbench} shown={<img src={pictures().workbench} alt={workbench.picture} />}>
        <a class="button" href="workbench.html">
          {workbench.open}
        </a>
        <a href={manual("workbench")}>{workbench.guide}</a>
      </Feature>
      <Feature says={solving} shown={<Sample name="halve" />}>
        <a class="button" href={manual("tutorial")}>
          {solving.tutorial}
        </a>
        <a href={manual("proofs")}>{solving.proofs}</a>
      </Feature>
      <Feature says={chance} shown={<Sample name="sixes" />}>
        <a class="button" href={manual("dice")}>
          {chance.dice}
        </a>
        <a href={manual("cookbook")}>{chance.cookbook}</a>
      </Feature>
    </div>
  );
}

function Front(): VNode {
  return (
    <>
      <main class="front">
        <div class="opening">
          <Title text={words().title} />
          <p>{words().lead}</p>
        </div>
        <nav class="doors" aria-label={words().doors}>
          <Door href="janken.html" says={words().friends}>
            <WheelEmblem />
          </Door>
          <Door href={`workbench.html${QUESTIONS.table}`} says={words().contestants}>
            <TableEmblem />
          </Door>
          <Door href={`workbench.html${QUESTIONS.dice}`} says={words().players}>
            <DiceEmblem />
          </Door>
        </nav>
        <p class="onward">
          <a href={manual("index")}>{words().manual}</a>
          <a href={manual("readme")}>{words().install}</a>
          <a href="verify.html">{words().draws.verify}</a>
        </p>
        <Features />
      </main>
      <footer class="foot">
        <Fan />
        <p>{words().name}</p>
        <p>{words().licence}</p>
        <p class="onward">
          <a href={manual("index")}>{words().manual}</a>
          <a href="manual/LICENSE-MIT.txt">MIT</a>
          <a href="manual/LICENSE-APACHE.txt">Apache 2.0</a>
          <a href="manual/THIRD-PARTY-LICENCES.txt">{words().licences}</a>
        </p>
      </footer>
    </>
  );
}

showPage(Front);
