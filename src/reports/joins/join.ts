import type { Connection } from "../../store/connection.js";
import type { Messages } from "./documents.js";

/** What a loader is given. It makes the table `kept_VIEW`. */
export interface Join {
  db: Connection;
  /** Each with the host that it was named for, or `*`. */
  files: { location: string; owner: string }[];
  messages: Messages;
  /** The scope's. */
  host?: string;
  url?: string;
  /** True if it is read in the place of a file that was not given. */
  isStandIn: boolean;
}
