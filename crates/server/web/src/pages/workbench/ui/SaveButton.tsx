import type { VNode } from "preact";
import { download } from "../../../common/device/files";
import { translated } from "../../../common/ui/language";
import { Icon } from "./Icon";

const words = translated({
  en: { save: (label: string) => `Save ${label}` },
  ja: { save: (label: string) => `${label} を保存` },
});

interface Props {
  /** The file's name, which is also the label unless that is given. */
  name: string;
  label?: string;
  make: () => Blob | Promise<Blob>;
}

export function SaveButton({ name, label = name, make }: Props): VNode {
  const title = words().save(label);
  return (
    <button
      type="button"
      class="quiet"
      title={title}
      aria-label={title}
      onClick={async () => download(name, await make())}
    >
      <Icon name="save" />
      {label}
    </button>
  );
}
