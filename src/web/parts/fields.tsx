// Controls whose value is a parameter of the address.
import { useEffect, useState } from "preact/hooks";
import { printable } from "../../render/text.js";
import { go, here, type Name, params } from "../address.js";

export type Options = (readonly [value: string, label: string])[];

export function Choice(props: { label: string; name: Name; options: Options; any: string }) {
  const { label, name, options, any } = props;
  const value = params()[name] ?? "";
  const isListed = value === "" || options.some(([known]) => known === value);
  return (
    <label class={value ? "field set" : "field"}>
      <span>{label}</span>
      <select value={value} onChange={(event) => go(here({ [name]: event.currentTarget.value }))}>
        {[["", any], ...options, ...(isListed ? [] : [[value, value]])].map(([known = "", text = ""]) => (
          <option key={known} value={known}>
            {printable(text)}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Applies on Enter or on leaving it, or after `pauseMs` without a key. */
export function Typed(props: {
  label: string;
  name: Name;
  hint: string;
  pauseMs?: number;
  tidy?(text: string): string;
}) {
  const { label, name, hint, pauseMs, tidy = (text) => text } = props;
  const value = params()[name] ?? "";
  const [draft, setDraft] = useState<string>();
  function apply(text: string): void {
    const wanted = text.trim() && tidy(text.trim());
    // One search is one step back, however many letters it had.
    if (wanted !== value) go(here({ [name]: wanted }), pauseMs && value && wanted ? "replace" : "push");
  }
  useEffect(() => {
    const timer = pauseMs && draft !== undefined ? setTimeout(() => apply(draft), pauseMs) : undefined;
    return () => clearTimeout(timer);
  }, [draft]);
  useEffect(() => setDraft((typed) => (typed?.trim() === value ? typed : undefined)), [value]);
  return (
    <label class={`field by-${name}${value ? " set" : ""}`}>
      <span>{label}</span>
      <input
        type="text"
        value={draft ?? value}
        placeholder={hint}
        spellcheck={false}
        autocapitalize="off"
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => apply(event.currentTarget.value)}
      />
    </label>
  );
}
