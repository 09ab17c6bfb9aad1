/** A host as it is stored. Takes a pasted URL too, since that is how Search Console shows a site. */
export function toHostName(text: string): string | undefined {
  const url = text.includes("://") ? text : `http://${text}`;
  return URL.canParse(url) ? new URL(url).hostname.replace(/\.$/, "") : undefined;
}
