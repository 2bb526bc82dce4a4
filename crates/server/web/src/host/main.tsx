import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { createDraw, getPastDraws } from "../api/host";
import { hostPageOfDraw, keepSecret, secret } from "../device/address";
import { hostToken, serverKey } from "../device/storage";
import { NameList } from "../hosting/NameList";
import { INFINITE_HANDS } from "../protocol/janken";
import { Choice } from "../terms/fields";
import { type ChosenTerms, TermsForm } from "../terms/TermsForm";
import { translated } from "../ui/language";
import { Notice, showPage, Title } from "../ui/page";
import { errorText } from "../ui/problems";
import { useLoaded } from "../ui/use-loaded";
import { PastDraws } from "./PastDraws";
import "./host.css";

const DEFAULTS: ChosenTerms = {
  title: "",
  prizes: [],
  hands: `${INFINITE_HANDS}`,
  mode: "spin",
  opening_seconds: 15,
};

const words = translated({
  en: {
    title: "Create a draw",
    who: "Who can join",
    anyone: { name: "Anyone", line: "Everyone scans the same QR code." },
    invited: { name: "By invitation", line: "Each name on a list gets a code for one seat." },
    create: "Create and show the QR code",
    print: "Create and print the invitations",
    underWay: "Carry on:",
  },
  ja: {
    title: "抽選をつくる",
    who: "参加できる人",
    anyone: { name: "だれでも", line: "全員が同じQRコードから参加します。" },
    invited: { name: "招待制", line: "名簿の1人ずつに、1席分の招待コードを発行します。" },
    create: "作成してQRコードを表示",
    print: "作成して招待状を印刷",
    underWay: "続きから：",
  },
});

const key = secret("key", serverKey);

function Create(): VNode {
  const [invite, setInvite] = useState<string[]>();
  const create = async (terms: ChosenTerms): Promise<void> => {
    const { id, host_token } = await createDraw(key, { ...terms, invite });
    hostToken(id).set(host_token);
    location.assign(hostPageOfDraw(invite ? "invitations" : "screen", id));
  };
  return (
    <TermsForm
      initial={DEFAULTS}
      action={invite ? words().print : words().create}
      onSubmit={create}
    >
      <fieldset>
        <legend class="label">{words().who}</legend>
        <Choice
          group="who"
          {...words().anyone}
          checked={!invite}
          onPick={() => setInvite(undefined)}
        />
        <Choice
          group="who"
          {...words().invited}
          checked={Boolean(invite)}
          onPick={() => setInvite([])}
        />
        {invite && <NameList onChange={setInvite} />}
      </fieldset>
    </TermsForm>
  );
}

function Host(): VNode {
  const { value: past, error } = useLoaded(key, async () => {
    const past = await getPastDraws(key);
    keepSecret(key, serverKey);
    return past;
  });
  const latest = past?.draws[0];
  return (
    <main class="sheet stack">
      <Title text={words().title} />
      {Boolean(error) && <Notice tone="caution">{errorText(error)}</Notice>}
      {(latest?.phase === "open" || latest?.phase === "locked") && (
        <p>
          {words().underWay}{" "}
          <a href={hostPageOfDraw("screen", latest.id)}>
            <bdi>{latest.title}</bdi>
          </a>
        </p>
      )}
      {past && <Create />}
      {past && <PastDraws serverKey={key} newest={past} />}
    </main>
  );
}

showPage(Host);
