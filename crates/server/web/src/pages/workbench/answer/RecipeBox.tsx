import type { VNode } from "preact";
import { translated } from "../../../common/ui/language";
import type { Recipe } from "../protocol";
import { CodeBox } from "../ui/CodeBox";
import { SaveButton } from "../ui/SaveButton";

const words = translated({
  en: { label: "The same answer from", command: "Command", needs: "It needs" },
  ja: { label: "同じ答えを得る方法", command: "コマンド", needs: "必要なファイル" },
});

export function RecipeBox({ recipe: { command, python, files } }: { recipe: Recipe }): VNode {
  return (
    <div class="recipe">
      <CodeBox
        isLabelShown
        label={words().label}
        versions={[
          { name: words().command, code: command },
          { name: "Python", code: python },
        ]}
      />
      {files.length > 0 && (
        <p class="row hint">
          {words().needs}
          {files.map(({ name, text }) => (
            <SaveButton key={name} name={name} make={() => new Blob([text])} />
          ))}
        </p>
      )}
    </div>
  );
}
