// The SQL editor. It is large, so only its screen loads it.
import { acceptCompletion, autocompletion, type Completion, completeFromList } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { PostgreSQL, sql } from "@codemirror/lang-sql";
import { syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { ColumnName } from "../../app/explore/choices.js";

export interface Editor {
  text(): string;
  setText(text: string): void;
  destroy(): void;
}

function completionOf({ name, type, meaning }: ColumnName): Completion {
  return { label: name, type: "property", detail: type.toLowerCase(), info: meaning ?? undefined, boost: 1 };
}

export function createEditor(parent: HTMLElement, doc: string, names: ColumnName[], run: () => void): Editor {
  const views = [...new Set(names.map(({ view }) => view))];
  const schema = Object.fromEntries(
    views.map((view) => [view, names.filter((name) => name.view === view).map(completionOf)]),
  );
  // The library offers a column only after its view's name, which a query seldom has.
  const columns = [...new Map(names.toReversed().map((name) => [name.name, completionOf(name)])).values()];
  const runKey = (): boolean => {
    run();
    return true;
  };
  const view = new EditorView({
    parent,
    doc,
    extensions: [
      history(),
      sql({ dialect: PostgreSQL, schema, upperCaseKeywords: true }),
      PostgreSQL.language.data.of({ autocomplete: completeFromList(columns) }),
      autocompletion({ icons: false }),
      syntaxHighlighting(classHighlighter),
      keymap.of([
        { key: "Mod-Enter", run: runKey },
        { key: "Tab", run: acceptCompletion },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Query", tabindex: "0" }),
    ],
  });
  return {
    text: () => view.state.doc.toString(),
    setText(insert) {
      if (insert !== view.state.doc.toString())
        view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
    destroy: () => view.destroy(),
  };
}
