import type { Block, Output } from "./output.js";

export interface Message {
  to: string;
  subject: string;
  text: string;
}

/** Adds the messages of a dry run to a command's result. */
export function withPreview(output: Output, messages: Message[] | undefined): Output {
  if (messages === undefined) return output;
  const blocks: Block[] = [{ kind: "heading", level: 1, text: "Dry run: nothing was sent" }];
  if (messages.length === 0) blocks.push({ kind: "text", text: "No message is due." });
  for (const text of new Set(messages.map((message) => message.text))) {
    const copies = messages.filter((message) => message.text === text);
    const to = copies.map((copy) => copy.to).join(", ");
    blocks.push(
      {
        kind: "fields",
        fields: [
          ["To", to],
          ["Subject", copies[0]?.subject ?? ""],
        ],
      },
      { kind: "code", text },
    );
  }
  return { ...output, json: Object.assign({}, output.json, { messages }), blocks: [...output.blocks, ...blocks] };
}
