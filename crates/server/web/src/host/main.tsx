import type { VNode } from "preact";
import { checkKey, createDraw } from "../api/routes";
import type { NewDraw } from "../api/wire";
import { keepSecret, pageOfDraw, secret } from "../device/address";
import { hostToken, Slot } from "../device/storage";
import { language, translated } from "../ui/language";
import { Notice, showPage, Title } from "../ui/page";
import { errorText } from "../ui/problems";
import { useLoaded } from "../ui/use-loaded";
import { CreateForm } from "./CreateForm";
import "./host.css";

const words = translated({
  en: { title: "Create a draw", earlier: "Created in this browser" },
  ja: { title: "抽選をつくる", earlier: "このブラウザでつくった抽選" },
});

interface Hosted {
  id: string;
  title: string;
  createdAt: number;
}

const hosted = new Slot<Hosted[]>("hosted");
const savedKey = new Slot<string>("key");
const key = secret("key", savedKey);

async function create(terms: NewDraw): Promise<void> {
  const { id, host_token } = await createDraw(key, terms);
  hostToken(id).set(host_token);
  hosted.set([{ id, title: terms.title, createdAt: Date.now() }, ...(hosted.get() ?? [])]);
  location.assign(`${pageOfDraw("screen", id)}#token=${host_token}`);
}

function Host(): VNode {
  const { value: hasKey, error } = useLoaded(key, async () => {
    await checkKey(key);
    keepSecret(key, savedKey);
    return true;
  });
  const earlier = hosted.get() ?? [];
  return (
    <main class="sheet stack">
      <Title text={words().title} />
      {Boolean(error) && <Notice tone="caution">{errorText(error)}</Notice>}
      {hasKey && <CreateForm create={create} />}
      {earlier.length > 0 && (
        <section class="earlier">
          <h2>{words().earlier}</h2>
          <ul>
            {earlier.map(({ id, title, createdAt }) => (
              <li key={id}>
                <a href={pageOfDraw("screen", id)}>
                  <bdi>{title}</bdi>
                </a>
                <span class="hint">{new Date(createdAt).toLocaleString(language())}</span>
              </li>
            ))}
          </ul>
        </section>
      )}
    </main>
  );
}

showPage(Host);
