// The values by which a scope can select requests. schemas/views/labelled_kinds.sql gives each request its own.

/** `failure` stands for the last three. */
export const ANSWERS = [
  "good",
  "redirect",
  "gone",
  "refused",
  "declined",
  "failure",
  "rate-limited",
  "server-error",
  "timeout",
] as const;

export const FILE_TYPES = [
  "HTML",
  "Image",
  "Video",
  "Audio",
  "JavaScript",
  "CSS",
  "PDF",
  "Geographic data",
  "JSON",
  "Syndication",
  "Other XML",
  "Other file type",
  "Unknown (failed requests)",
] as const;
