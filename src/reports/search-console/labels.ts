// An export is in the language of the person who made it. Status codes, "DNS", "robots.txt" and the names of file
// formats survive every translation, and the other labels are known by a stem in the commonest languages.

export const BREAKDOWNS = ["response", "file_type", "purpose", "googlebot_type"] as const;
export type Breakdown = (typeof BREAKDOWNS)[number];

export const ROBOTS_LABEL = "robots.txt not available";
export const DNS_LABELS = ["DNS error", "DNS unresponsive"];
/** Requests that got no answer, and so may be in no log. */
export const UNANSWERED_LABELS = [...DNS_LABELS, "Page could not be reached", "Fetch error"];

type Stems = Record<string, RegExp>;

const MEDIA: Stems = {
  Image: /^(im[am]+g|bild|afbeelding|obraz|изображ|画像)/,
  Video: /^(v.deo|film|видео|動画)/,
};

/** The first that matches wins. They are tried on text in lower case and without accents. */
const STEMS: Record<Breakdown | "status", Stems> = {
  response: {
    "OK (200)": /\b200\b/,
    "Moved permanently (301)": /\b301\b/,
    "Moved temporarily (302)": /\b302\b/,
    "Not modified (304)": /\b304\b/,
    "Unauthorized (401/407)": /\b40[17]\b/,
    "Not found (404)": /\b404\b/,
    "Too many requests (429)": /\b429\b/,
    "Other client error (4XX)": /4xx/,
    "Server error (5XX)": /5xx/,
    [ROBOTS_LABEL]: /robots\.txt/,
    "DNS unresponsive": /^(?=.*dns).*(respon[ds]|repond|rispond|reag|antwort)/,
    "DNS error": /dns/,
    "Page could not be reached": /reached|acess|acced|access|erreich|raggiung|bereik/,
    "Page timeout": /time.?out|tempo limite|tiempo de espera|zeituberschreitung|delai|expir/,
    "Redirect error": /^(?=.*(err|fehler|fout)).*(redir|weiterleit|reindirizz|omleid)/,
    "Moved (other)": /\((other|outr|otr|autre|sonstig|ander|altr|overig)/,
    "Fetch error": /fetch|busca|obtencion|abruf|recuper|ophaal/,
  },
  file_type: {
    HTML: /^html$/,
    JavaScript: /^javascript$/,
    CSS: /^css$/,
    JSON: /^json$/,
    PDF: /^pdf$/,
    "Other XML": /xml/,
    ...MEDIA,
    Audio: /^audio/,
    Syndication: /^(s[yi]ndi|distribu)/,
    "Geographic data": /geogra|geodat/,
    "Unknown (failed requests)": /\(.+\)$/,
    "Other file type": /^(other|outro|otro|autre|ander|sonstig|altro|overig|inny|друг|その他)/,
  },
  purpose: {
    Discovery: /discover|detec|descub|decouv|auffind|entdeck|erkenn|rileva|scopert|ontdek|wykry|обнаруж|検出/,
    Refresh: /refresh|actuali|atualiz|aktualis|aggiorn|vernieuw|odswiez|обновл|更新/,
  },
  googlebot_type: {
    AdsBot: /adsbot/,
    StoreBot: /storebot/,
    Smartphone: /smart[pf]|telefono|смартфон|スマートフォン/,
    Desktop: /desktop|comput|komputer|ordenador|ordinateur|escritorio|компьютер|パソコン/,
    "Page resource load": /res+ource|recurso|risors|bron|zasob|ресурс|リソース/,
    "Other agent type": /agent|агент|エージェント/,
    ...MEDIA,
  },
  status: {
    "Problems last week": /week|semana|semaine|woche|settimana/,
    "No problems": /^(no|sem|nenhum|sin|ningun|aucun|keine|nessun|geen)\b/,
    "Problems in the past": /past|pass|pasado|vergangen|verleden/,
  },
};

function stemOf(text: string, kind: keyof typeof STEMS): string | undefined {
  const plain = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();
  return Object.entries(STEMS[kind]).find(([, stem]) => stem.test(plain))?.[0];
}

/** The label in English, or as it stands if it is not recognised. */
export function toEnglish(text: string, kind: keyof typeof STEMS): string {
  return stemOf(text, kind) ?? text;
}

export function isEnglish(label: string, breakdown: Breakdown): boolean {
  return Object.hasOwn(STEMS[breakdown], label);
}

/** Which breakdown a table of ratios is, from its first header and its labels. File names are translated too. */
export function breakdownOf(header: string, labels: string[]): Breakdown | undefined {
  const has = (pattern: RegExp): boolean => labels.some((label) => pattern.test(label.normalize("NFKC")));
  if (/googlebot/i.test(header)) return "googlebot_type";
  if (has(/\b[2-5](\d\d|xx)\b|dns|robots\.txt/i)) return "response";
  if (has(/^(html|css|javascript|json|pdf)$|\(.+\)$/i)) return "file_type";
  const known = BREAKDOWNS.find((breakdown) => labels.every((label) => stemOf(label, breakdown) !== undefined));
  return known ?? (labels.length <= 2 ? "purpose" : undefined);
}
